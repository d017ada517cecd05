"""Undo the foes' turn, in GM tools."""

from tests.episodes.table import battle, begin, card_with, press


async def ask(room):
    tools = await room.gm.click(card_with(room, "GM tools"), "GM tools")
    return await room.gm.click(tools, "Undo the foes' turn")


async def state(room):
    sheets = [await room.stored(name) for name in ("Eteus", "Private Ed", "Raider 1", "Raider 2")]
    return sheets, await room.battle()


async def test_it_takes_back_the_turn_and_all_that_followed_under_one_question(
    room, ford, snapshot
):
    await room.ann.click(ford, "Attack", dice=[19, 19])
    await room.ben.click(ford, "Attack", dice=[8])
    before = await state(room)
    second = await room.gm.click(ford, "Foes act", dice=[4, 1])
    await room.ben.click(second, "Attack", dice=[2])
    await room.ann("check", [20], ability="mind")
    await room.gm("gm foe", name="Wolf")
    asked = await ask(room)
    assert asked.text == snapshot
    undone = await room.gm.click(asked, "Confirm")
    assert await state(room) == before
    assert "It is round 1" in undone.public
    assert (second.title, "reopened" in ford.text) == ("Round 1 · The ford", True)
    await room.gm.click(second, "Foes act", dice=[19, 19])
    assert (await room.battle()).round == 2


async def test_it_goes_back_one_turn_at_a_time_in_an_episode_too(room):
    await room.ann.hero("Eteus")
    await begin(room, battle(), room.ann)
    await press(room.ann, "Pass", dice=[2])
    await press(room.ann, "Pass", dice=[3])
    for wounds in (3, 0):
        await room.gm.click(await ask(room), "Confirm")
        assert await room.wounds("Eteus") == [wounds]
    tools = await press(room.gm, "GM tools")
    await room.refused(room.gm.click(tools, "Undo the foes"), "no turn")
    await press(room.ann, "Foes act", dice=[19])
    assert (await room.battle()).round == 2


async def test_a_secret_since_is_never_undone_unasked(room, ford):
    await room.ann.click(ford, "Join")
    await room.gm.click(ford, "Foes act", dice=[1, 19])
    await room.ann("check", [20], ability="mind", secret=True)
    number = (await room.entry()).number
    tools = await room.gm.click(ford, "GM tools")
    await room.refused(room.gm.click(tools, "Undo the foes' turn"), f"first undo #{number}")


async def test_a_move_after_the_question_makes_it_stale(room, ford):
    await room.ann.click(ford, "Join")
    await room.gm.click(ford, "Foes act", dice=[19, 19])
    asked = await ask(room)
    await room.ben.click(ford, "Attack", dice=[19, 19])
    await room.refused(room.gm.click(asked, "Confirm"), "something has changed")
