"""An episode's battle dooms nobody unless it is deadly, and then only by their own press."""

import pytest

from tests.episodes.table import battle, begin, press

SAFE = battle(", deadly = false")


async def on_the_brink(room, text, **fields):
    """The board of Ann's Eteus, at madness 6, against one Thug."""
    await room.ann.hero("Eteus", **{"madness": 6, **fields})
    return await begin(room, text, room.ann)


async def madness(room):
    return (await room.stored("Eteus")).madness


async def test_a_berserker_outlives_the_fury_and_deaths_shadow(room):
    await on_the_brink(room, SAFE, madness=5, berserker=True)
    await press(room.ann, "Attack", dice=[1, 6, 6, 19])
    assert (await room.battle(), await madness(room)) == (None, 6)


async def test_a_berserker_at_madness_6_joins_with_the_rest(room):
    await on_the_brink(room, SAFE, berserker=True)
    assert ((await room.stored("Eteus")).rage, await madness(room)) == (1, 6)


@pytest.mark.parametrize(
    ("command", "options", "dice"),
    [
        ("check", {"ability": "pathos"}, [6, 3]),
        ("check", {"ability": "body"}, [20]),
        ("madness", {}, [6]),
        ("battle invoke", {"mania": "fear"}, [6]),
        ("attack", {"target": "Thug"}, [20, 20, 19]),
    ],
)
async def test_what_is_typed_in_it_neither_asks_nor_dooms(room, command, options, dice):
    await on_the_brink(room, SAFE, discord=18)
    await room.ann(command, dice, **options)
    assert await madness(room) == 6


async def test_a_burn_is_no_deadlier_than_its_roll(room):
    await on_the_brink(room, SAFE, discord=18, saved=1)
    await room.ann.click(await room.ann("check", [19], ability="body"), "Burn", dice=[20])
    assert await madness(room) == 6


async def test_nor_does_terrify_a_rite_a_night_or_a_gms_adjustment(room):
    board = await on_the_brink(room, SAFE, rout=18)
    step = await room.ann.pick(board, "Something else", "Terrify")
    assert "doom" not in step.text
    await room.ann.click(step, "Terrify", dice=[6, 20, 19])
    asked = await room.ann("berserk rite")
    assert "seventh point" not in asked.text
    await room.ann.click(asked, "Confirm")
    await room.refused(room.gm("gm adjust", character="Eteus", what="rout", amount=1), "nothing")
    await room.refused(room.ann("berserk night"), "nobody dies")
    await room.refused(room.gm("gm night"))
    assert await madness(room) == 6


async def test_in_a_deadly_one_a_foes_blow_that_feeds_a_fear_of_18_does_not_doom(room):
    await on_the_brink(room, battle(), madness=5, fear=18, wounds=12)
    await room.ann("battle invoke", [1], mania="fear")
    await press(room.ann, "Pass", dice=[1])
    assert (await room.wounds("Eteus"), await madness(room)) == ([12], 6)


async def test_a_kill_that_would_doom_is_asked_first_and_never_played_by_the_bot(room):
    await room.ann.hero("Eteus", madness=5, rout=18)
    await room.ben.hero()
    await begin(room, battle(), room.ann, room.ben)
    await room.ann("battle invoke", [1], mania="rout")
    assert "a kill dooms" in (await press(room.ann, "Attack")).text
    await room.ann("hero away")
    await press(room.ben, "Pass", dice=[19, 19])
    assert ((await room.battle()).round, await madness(room)) == (2, 6)
