"""Can this doom a hero, and will the hero die tonight? Every card gives the same answer."""

import re

import pytest


async def test_a_check_that_can_doom_asks_first_and_keeps_its_words(room, snapshot):
    await room.ann.hero(madness=6)
    question = await room.ann("check", ability="pathos", action="a last speech", edge="advantage")
    assert question.private
    await room.restart()
    card = await room.ann.click(question, "Confirm", dice=[3, 18, 2])
    assert card.title == snapshot
    assert (await room.stored("Private Ed")).doomed
    assert (await room.rows("entries"))[-1]["text"] == "a last speech"
    assert not await room.rows("drafts")


async def test_a_check_that_cannot_doom_does_not_ask(room):
    await room.ann.hero(madness=6)
    assert not (await room.ann("check", ability="wit", dice=[6])).private


async def test_the_contest_asks_first_and_its_title_tells_of_the_doom(room, snapshot):
    await room.ann.hero(madness=6)
    await room.ann.click(await room.gm("battle start"), "Join")
    await room.gm("gm foe", name="Wolf", body=9)
    card = await room.gm.confirm("battle contest", leader="ed", foe="Wolf", dice=[1, 9, 2])
    assert card.title == snapshot
    assert (await room.stored("Private Ed")).doomed


async def test_a_call_is_redrawn_after_its_confirm_and_tells_of_the_doom(room, snapshot):
    await room.ann.hero(madness=6)
    call = await room.gm("gm call", ability="fear")
    await room.ann.click(await room.ann.click(call, "Roll"), "Confirm", dice=[1, 2])
    assert call.title == snapshot
    assert (await room.stored("Private Ed")).doomed


async def test_the_gms_word_that_dooms_says_so_in_its_title(room, snapshot):
    await room.ann.hero(madness=6)
    card = await room.gm("gm adjust", character="ed", what="madness", amount=1)
    assert card.title == snapshot
    assert (await room.stored("Private Ed")).doomed


@pytest.mark.parametrize(
    ("held", "ability", "told"),
    [
        ({"madness": 6}, "pathos", "Doom: 100%"),
        ({"madness": 6}, "kit", "Doom: 16.7%"),
        ({"madness": 6, "discord": 18}, "body", "Doom: 5%"),
        ({"madness": 6}, "body", None),
        ({"madness": 5}, "pathos", None),
    ],
)
async def test_the_odds_give_the_chance_of_doom(room, held, ability, told):
    await room.ann.hero(**held)
    lines = (await room.ann("odds", ability=ability)).text.splitlines()
    assert [line for line in lines if line.startswith("Doom")] == ([told] if told else [])


@pytest.mark.parametrize("doomed", [False, True])
async def test_no_card_says_that_healing_saves_the_doomed(room, doomed):
    await room.ann.hero(madness=7 if doomed else 1, rage=1)
    blow = await room.ann("damage", amount=11, target="ed")
    for seen in (blow, await room.ann("sheet"), await room.ann("party"), await room.gm("gm night")):
        assert bool(re.search(r"/heal|heal |unless healed", seen.text)) is not doomed
        assert "nightfall" in seen.text or "dies, being doomed" in seen.text
