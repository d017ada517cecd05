"""Stopping is safe, and a game that is put aside goes on."""

from datetime import timedelta

import pytest

from rules.character import Item
from tests.episodes.table import (
    ENDS,
    TOLL,
    battle,
    begin,
    check,
    file_of,
    game,
    latest,
    more,
    offered,
    press,
    scene,
    stop,
    take,
)

pytestmark = pytest.mark.usefixtures("heroes")

SHOP = file_of(
    shop="""chapter = "One"
effects = { items = { Coin = 3 }, allies = ["thug"], flags = ["met"] }
picks = 1
offers = [{ label = "Bread", cost = { Coin = 1 } }]
choices = [{ label = "On", if = ["met", "with thug"], to = "won" }, { label = "Off", to = "lost" }]
""",
    **ENDS,
)


async def take_up(person):
    menu = await person.click(await person("help"), "Play now")
    return await person.pick(menu, "Go on with", "")


@pytest.mark.parametrize("how", ["Put it aside", "End it"])
async def test_stopping_in_a_battle_asks_rolls_nothing_and_gives_no_deed(room, how):
    await room.ben.hero(name="Ulf", berserker=True, madness=2)
    await begin(room, battle(), room.ann, room.ben)
    await room.gm("damage", amount=20, target="Ulf")
    asked = await room.ann("episode stop")
    assert (asked.private, (await game(room)).over) == (True, False)
    await room.ann.click(asked, how)
    ulf = await room.stored("Ulf")
    assert (ulf.dead, ulf.raging, ulf.hit_points, ulf.deeds) == (False, False, 1, 0)
    assert (await room.battle(), (await game(room)).is_put_aside) == (None, how == "Put it aside")
    assert not [row for row in await room.rows("characters") if row["status"] == "foe"]
    assert not any("Attack" in str(card.components) for card in room.public_cards())


async def test_who_may_end_it_and_who_may_only_put_it_aside(room):
    await begin(room, TOLL, room.ann, room.ben)
    assert (await room.ben("episode stop")).buttons == ["Put it aside", "Cancel"]
    assert (await room.gm("episode stop")).buttons == ["Put it aside", "End it", "Cancel"]
    room.now += timedelta(hours=23)
    await press(room.ben, "Cut the rope")
    room.now += timedelta(hours=23)
    outsider = room.person()
    await room.refused(outsider("episode stop"), "still for a day")
    room.now += timedelta(hours=1)
    await stop(outsider, "Put it aside")
    assert (await game(room)).is_put_aside


@pytest.mark.parametrize("kept_by", ["a guide", "a deadline"])
async def test_an_outsider_cannot_put_aside_what_is_guided_or_has_a_deadline(room, kept_by):
    if kept_by == "a deadline":
        await room.gm("table settings", turn_time="2d")
    await begin(room, TOLL, room.ann, guided=kept_by == "a guide")
    room.now += timedelta(hours=30)
    await room.refused(room.ben("episode stop"), "put it aside")


async def test_it_goes_on_in_another_channel_after_a_restart_as_the_same_visit(room):
    await begin(room, SHOP, room.ann, room.ben)
    await take(room.ann, "Bread")
    await press(room.ann, "Off")
    await press(room.ben, "Put it aside")
    await room.restart()
    there = room.guild.create_text_channel("there")
    ann, ben = room.ann.at(there), room.ben.at(there)
    lobby = await take_up(ben)
    for player in (ben, ann):
        await player.click(lobby, "Join")
    going_on = await ben.click(lobby, "Begin")
    played = await game(room)
    assert (played.channel_id, played.votes, played.story.visit) == (there.id, (), 1)
    assert played.party == await room.ids_of("Eteus", "Private Ed")
    assert (await room.stored("Eteus")).items == (Item("Coin", 2),)
    await room.refused(ann.pick(going_on, "For your hero", "Bread"), "no pick left")
    for player in (ann, ben):
        await player.click(going_on, "On")
    assert await scene(room) == "won"


async def test_its_heroes_and_channel_are_free_meanwhile_and_its_own_heroes_come_back(room):
    await begin(room, SHOP, room.ann)
    await more(room.ann, "Put it aside")
    await room.ann("episode start", name="The runner")
    await press(room.ann, "Play alone")
    await stop(room.ann, "End it")
    await room.ann.hero("Achilles")
    await take_up(room.ann)
    assert (await press(room.ann, "Join")).title == "You are Eteus"


async def test_only_its_players_or_a_gm_take_it_up_or_begin_and_a_missing_hero_is_asked_about(room):
    cleo = room.person()
    await cleo.hero("Achilles")
    await begin(room, SHOP, room.ann, room.ben)
    await more(room.ann, "Put it aside")
    assert "Trial" not in str((await cleo.click(await cleo("help"), "Play now")).controls.keys())
    await take_up(room.gm)
    for player in (cleo, room.ann):
        await press(player, "Join")
    await room.refused(press(cleo, "Begin"), "one of its players")
    asked = await press(room.ann, "Begin")
    assert "Private Ed" in asked.text
    await room.ann.click(asked, "Confirm")
    assert (await game(room)).party == await room.ids_of("Eteus", "Achilles")


async def test_a_game_that_is_gathering_again_and_gives_way_is_put_aside_whole(room):
    await begin(room, SHOP, room.ann, room.ben)
    await more(room.ann, "Put it aside")
    before = await game(room)
    await take_up(room.ann)
    await room.gm("battle start")
    after = await game(room)
    assert (after.is_put_aside, after.party, after.story) == (True, before.party, before.story)


async def go_on_again(room):
    await more(room.ann, "Put it aside")
    await take_up(room.ann)
    await press(room.ann, "Join")


async def test_a_battle_that_was_called_off_starts_afresh(room):
    await begin(room, battle(), room.ann)
    await room.gm("damage", amount=8, target="Thug")
    await go_on_again(room)
    await press(room.ann, "Begin")
    assert (await room.roster(), "Attack" in offered(room)) == (["Thug", "Eteus"], True)
    foes = [row for row in await room.rows("characters") if row["status"] == "foe"]
    assert len(foes) == 1


async def test_a_decided_battle_stands_and_its_face_it_was_spared(room):
    await room.ann("damage", amount=12, target="Eteus")
    await begin(room, battle(), room.ann)
    await press(room.ann, "Pass", dice=[1, 1])
    await go_on_again(room)
    await press(room.ann, "Begin")
    assert (await scene(room), (await room.stored("Eteus")).hit_points) == ("lost", 1)
    assert len(await room.rows("battles")) == 1


async def test_rolls_start_afresh(room):
    await begin(room, check(), room.ann, room.ben)
    await press(room.ann, "Roll", dice=[6])
    await go_on_again(room)
    await room.ann.click(await press(room.ann, "Begin"), "Confirm")
    await press(room.ann, "Roll", dice=[1])
    assert await scene(room) == "won"


async def test_play_now_says_which_endings_the_caller_has_reached(room):
    await begin(room, SHOP, room.ann)
    await press(room.ann, "Off")
    assert "The episode gave 3 Coin" in latest(room)
    own, others = [await p.click(await p("help"), "Play now") for p in (room.ann, room.ben)]
    assert ("lost" in own.text, "lost" in others.text) == (True, False)


async def test_play_now_does_not_pass_a_new_game_off_as_the_one_that_was_put_aside(room):
    await room.ann("episode start", name="The runner")
    await press(room.ann, "Play alone")
    await stop(room.ann, "Put it aside")
    own, others = [await p.click(await p("help"), "Play now") for p in (room.ann, room.ben)]
    assert ("New game: The runner" in own.buttons, "The runner" in own.buttons) == (True, False)
    assert "The runner" in others.buttons
