"""A player or an author erases, with a game in play, put aside or gathering again."""

import pytest

from rules.dice import SeededDice
from tests.episodes.table import (
    ENDS,
    TOLL,
    begin,
    card_with,
    file_of,
    game,
    latest,
    press,
    stop,
    take,
)
from tests.person import plain, raw_text
from tests.story.pages import chronicle_of

pytestmark = pytest.mark.usefixtures("heroes")

NAMING = file_of(
    camp='also = [{ if = "heroes >= 1", text = "**{hero}** keeps watch." }]\nnext = "won"\n'
    'effects = { allies = ["thug"] }\n'
    'offers = [{ label = "Sing", text = "{hero} sings.", effects = { madness = 7 } }]',
    won=ENDS["won"],
)


async def bring_it_to(room, state):
    if state != "in play":
        await stop(room.ann, "Put it aside")
    if state == "gathering again":
        await room.ann.pick(await press(room.ann, "Play now"), "Go on with", "Trial")
        await press(room.ann, "Join")


STATES = ["in play", "put aside", "gathering again"]


@pytest.mark.parametrize("state", STATES)
async def test_a_players_hero_leaves_no_name_and_the_others_play_on(room, state):
    await begin(room, NAMING, room.ann, room.ben)
    await take(room.ann, "Sing")
    assert "Eteus keeps watch" in latest(room)
    await bring_it_to(room, state)
    await room.ann.confirm("privacy erase")
    assert "Eteus" not in str(await room.dump())
    if state == "put aside":
        await room.ben.pick(await press(room.ben, "Play now"), "Go on with", "Trial")
    if state != "in play":
        await press(room.ben, "Join")
        await press(room.ben, "Begin")
    assert "Someone erased keeps watch" in plain(raw_text(card_with(room, "Go on")[0]))
    await press(room.ben, "Go on")
    assert (await game(room)).ending == "victory"
    told = (await chronicle_of(room.ben)).text
    assert "Eteus" not in told
    assert "Trial ended in victory" in told


@pytest.mark.parametrize("state", STATES)
async def test_an_authors_game_goes_with_its_words_and_frees_its_heroes(room, state):
    await begin(room, NAMING, room.ann)
    await take(room.ann, "Sing")
    await bring_it_to(room, state)
    await room.gm.confirm("privacy erase")
    stored = str(await room.dump())
    assert not any(word in stored for word in ("Trial", "keeps watch", "Sing", "Thug"))
    assert "put aside" not in (await room.ann.click(await room.ann("help"), "Play now")).text
    await room.ann("episode start", name="The runner")
    await press(room.ann, "Play alone")
    assert (await game(room)).has_begun


async def test_an_authors_erasure_in_mid_battle_leaves_nobody_at_deaths_door(room):
    room.spare_dice = SeededDice(2)
    await begin(room, TOLL.replace("deadly = false", "deadly = true"), room.ann, room.ben)
    for player in (room.ann, room.ben):
        await press(player, "Cut the rope")
    await room.gm("damage", amount=30, target="Eteus")
    await room.gm.confirm("privacy erase")
    assert ((await room.stored("Eteus")).hit_points, await room.battle()) == (1, None)


async def test_a_lone_players_erasure_from_another_campaign_frees_the_channel(room):
    room.spare_dice = SeededDice(2)
    await begin(room, TOLL, room.ann)
    await press(room.ann, "Cut the rope")
    elsewhere = room.guild.create_text_channel("side")
    await room.gm.at(elsewhere)("campaign start", name="Side")
    await room.ann.at(elsewhere).confirm("privacy erase")
    assert ((await game(room)).is_put_aside, await room.battle()) == (True, None)
    assert "The toll is put aside" in (await room.gm.click(await room.gm("help"), "Play now")).text
    await room.ben("episode start", name="The runner")
    await press(room.ben, "Play alone")
    assert (await game(room)).has_begun
