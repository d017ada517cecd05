"""Cards say why a number moved, what a choice will cost, and what to do next."""

import pytest

from tests.person import plain, raw_text


@pytest.mark.parametrize("deeds", [0, 1, 10])
async def test_a_deed_tells_of_the_pathos_that_it_brings(room, deeds, snapshot):
    await room.ann.hero(deeds=deeds)
    await room.ann.click(await room.gm("battle start"), "Join")
    end = await room.gm.confirm("battle end", dice=[1])
    assert end.public == snapshot
    award = await room.gm("gm adjust", character="ed", what="deeds", amount=20)
    assert award.public == snapshot


async def test_a_blow_says_what_it_did_to_its_dealer(room, snapshot):
    await room.ann.hero(madness=1, rout=2)
    await room.ann.click(await room.gm("battle start"), "Join")
    await room.gm("gm foe", name="Wolf", body=9)
    await room.ann("battle invoke", mania="rout", dice=[1])
    blow = await room.ann("damage", amount=8, target="Wolf")
    assert blow.public == snapshot


@pytest.mark.parametrize("dice", [[3], [4, 6], [4, 5]])
async def test_deaths_shadow_says_which_way_each_die_went(room, dice, snapshot):
    await room.ann.hero()
    await room.ann.click(await room.gm("battle start"), "Join")
    assert (await room.gm.end_battle(dice)).text == snapshot


async def test_a_felled_foe_is_down_wherever_it_is_named(room, snapshot):
    await room.ann.hero()
    await room.gm("battle start")
    await room.gm("gm foe", name="Wolf", body=9, count=2)
    assert (await room.ann("damage", amount=9, target="Wolf 1")).public == snapshot
    again = await room.ann("damage", amount=1, target="Wolf 1")
    assert again.public == snapshot
    log = await room.gm("log")
    assert log.text == snapshot
    late = room.gm("damage", amount=1, target="ed", by="Wolf 1")
    await room.refused(late, "Wolf 1 has fallen", "leave out who dealt it")
    assert await room.ann.suggestions("damage", "target", "wo") == ["Wolf 2", "Wolf 1 · down"]


@pytest.mark.parametrize("face", [4, 3])
async def test_a_drawn_contest_says_why(room, face, snapshot):
    await room.ann.hero()
    await room.ann.click(await room.gm("battle start"), "Join")
    await room.gm("gm foe", name="Chief", body=9)
    contest = await room.gm("battle contest", leader="ed", foe="Chief", dice=[3, face])
    assert contest.public == snapshot


@pytest.mark.parametrize("face", [3, 5])
async def test_an_empty_vision_says_so(room, face, snapshot):
    await room.ann.hero()
    await room.ann.click(await room.gm("battle start"), "Join")
    assert (await room.ann("battle vision", dice=[face])).public == snapshot


async def test_the_shadow_says_that_it_stirs_madness(room, snapshot):
    await room.ann.hero(madness=2)
    await room.ann.click(await room.gm("battle start"), "Join")
    question = await room.gm("battle end")
    assert question.text == snapshot
    end = await room.gm.click(question, "Confirm", dice=[6, 1, 15])
    assert end.public == snapshot


@pytest.mark.parametrize("madness", [5, 6])
async def test_whatever_can_doom_says_so_beforehand(room, madness, snapshot):
    await room.ann.hero(madness=madness, rage=1, wounds=9)
    battle = await room.gm("battle start")
    await room.ann.click(battle, "Join")
    assert battle.text == snapshot
    call = await room.gm("gm call", ability="pathos")
    assert call.text == snapshot
    assert (await room.gm("battle end")).text == snapshot
    assert (await room.gm("gm night")).text == snapshot
    assert (await room.gm("gm call", ability="wit")).text == snapshot


async def test_a_wound_that_only_the_rage_bears_is_explained(room, snapshot):
    await room.ann.hero(rage=1, madness=1)
    assert (await room.ann("damage", amount=8, target="ed")).public == snapshot
    mortal = (await room.ann("damage", amount=4, target="ed")).public
    assert mortal == snapshot
    assert (await room.ann("heal", amount=3)).public == snapshot
    assert (await room.ann("heal", amount=1)).public == snapshot


async def test_madness_is_not_risked_unasked_on_a_mania_of_0(room, snapshot):
    await room.ann.hero(madness=1)
    battle = await room.gm("battle start")
    await room.ann.click(battle, "Join")
    typed = await room.ann("battle invoke", mania="discord")
    picked = await room.ann.pick(battle, "Something else", "Invoke Rout")
    assert typed.text == snapshot
    assert plain(raw_text(picked.message)) == snapshot
    assert picked.message.ephemeral
    assert (await room.ann.click(picked, "Confirm", dice=[4])).public == snapshot
    await room.refused(room.ann.click(typed, "Confirm"))
    await room.refused(room.ann("battle invoke", mania="discord"), "one mania a battle")


@pytest.mark.parametrize(("rage", "wounds"), [(1, 9), (1, 10), (0, 9)])
async def test_only_one_whom_the_rage_keeps_standing_is_told_of_a_fall(
    room, rage, wounds, snapshot
):
    await room.ann.hero(rage=rage, madness=1)
    blow = await room.ann("damage", amount=wounds, target="ed")
    assert blow.footer == snapshot


async def test_healing_says_whether_it_was_enough(room, snapshot):
    await room.ann.hero(wounds=11)
    short = await room.ann("heal", amount=1)
    assert short.public == snapshot
    assert (await room.ann("heal", amount=2)).public == snapshot
    assert (await room.ann("heal", amount=1)).public == snapshot
