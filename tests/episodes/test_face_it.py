"""Nobody dies but by their own press."""

from datetime import timedelta

import pytest

from rules import beats as b
from tests.any_control import use
from tests.episodes.table import (
    ENDS,
    battle,
    begin,
    card_with,
    file_of,
    game,
    gather,
    latest,
    more,
    offered,
    press,
    scene,
)
from tests.pace.channel import said

pytestmark = pytest.mark.usefixtures("heroes")


def with_effects(effects, way_on='next = "won"'):
    return file_of(one='next = "two"', two=f"effects = {{ {effects} }}\n{way_on}", won=ENDS["won"])


async def fall_in_battle(room, text=None):
    await room.ann("damage", amount=12, target="Eteus")
    await begin(room, text or battle(), room.ann)
    await press(room.ann, "Pass", dice=[1, 1])


@pytest.mark.parametrize(("face", "is_dead"), [(5, True), (4, False)])
async def test_deaths_door_waits_with_the_odds_and_then_shows_the_die(room, face, is_dead):
    await fall_in_battle(room)
    assert (offered(room), (await room.stored("Eteus")).dead) == (["Face it", "More"], False)
    assert "Lives: 66.7%" in latest(room)
    seen = await press(room.ann, "Face it", dice=[face])
    eteus = await room.stored("Eteus")
    assert (eteus.dead, (await game(room)).over) == (is_dead, True)
    assert f"d6 → {face}" in seen.text
    assert ("No hero is left alive" in latest(room)) == is_dead
    assert is_dead or (await scene(room), eteus.hit_points) == ("lost", 1)


async def test_a_battle_that_is_not_deadly_has_nothing_to_face(room):
    await fall_in_battle(room, battle(", deadly = false"))
    assert (await scene(room), (await room.stored("Eteus")).hit_points) == ("lost", 1)


async def test_only_its_player_or_a_gm_faces_it_and_a_gm_is_asked_first(room):
    await fall_in_battle(room)
    await room.refused(press(room.ben, "Face it"), "for Eteus to face")
    await room.gm.click(await press(room.gm, "Face it"), "Confirm", dice=[6])
    assert (await room.stored("Eteus")).dead
    assert any("The GM faces it for Eteus" in each for each in said(room))
    assert "1 roll" in (await room.ann("recap")).footer


async def test_one_who_never_presses_is_alive_after_a_month(room):
    await room.gm("table settings", turn_time="1d")
    await fall_in_battle(room)
    before = await room.rows("entries")
    await room.wait(days=30)
    assert await room.rows("entries") == before


@pytest.mark.parametrize(
    ("fields", "effects", "dice", "outcome"),
    [
        ({"madness": 5}, "madness = 3", [], "doomed"),
        ({"madness": 6}, "madness_check = true", [2], "doomed"),
        ({"madness": 6, "rout": 18}, "mania = { rout = 1 }", [], "doomed"),
        ({"madness": 6, "discord": 18}, 'raise = "strength"', [], "doomed"),
        ({"madness": 6, "rage": 1}, "night = true", [6], "doomed"),
        ({"madness": 7}, "night = true", [], "dead"),
        ({"rage": 1, "wounds": 10}, "night = true", [], "dead"),
    ],
)
@pytest.mark.parametrize("ends", ["faced", "away", "left out"])
async def test_what_can_kill_or_doom_waits(room, fields, effects, dice, outcome, ends):
    await room.ben.hero(name="Brink", **fields)
    await begin(room, with_effects(f"{effects}, curses = 1"), room.ann, room.ben)
    await press(room.ann, "Go on")
    brink = await room.stored("Brink")
    assert (getattr(brink, outcome), brink.curses, offered(room)) == (False, 1, ["Face it", "More"])
    if ends == "faced":
        await press(room.ben, "Face it", dice)
    elif ends == "away":
        await room.ben("hero away")
    else:
        await room.refused(more(room.ann, "Go on"), "in 10 min")
        room.now += timedelta(minutes=10)
        await more(room.ann, "Go on")
    brink = await room.stored("Brink")
    assert getattr(brink, outcome) == (ends == "faced")
    assert brink.dead or brink.hit_points >= 1
    assert (await scene(room), (await game(room)).story.perils) == ("two", ())
    await press(room.ann, "Go on")


async def test_what_cannot_kill_falls_on_all_alike_and_at_once(room):
    await room.ben.hero(name="Quiet", madness=2, rage=1)
    await begin(room, with_effects("madness = 1, night = true"), room.ann, room.ben)
    await press(room.ann, "Go on", dice=[1])
    quiet = await room.stored("Quiet")
    assert (quiet.madness, quiet.raging, "Face it" in offered(room)) == (3, False, False)


async def test_one_who_voted_and_went_away_is_spared_as_the_scene_opens(room):
    await room.ben.hero(name="Brink", madness=6)
    await begin(room, with_effects("madness = 1, night = true"), room.ann, room.ben)
    await room.ben("hero away")
    await press(room.ann, "Go on")
    assert ((await room.stored("Brink")).madness, offered(room)) == (6, ["Go on", "More"])
    assert b.Spared() in (await room.entry()).beats


async def test_a_doom_and_the_nightfall_after_it_are_two_presses_and_a_double_click_is_one(room):
    await room.ann.hero(name="Brink", madness=6)
    await begin(room, with_effects("madness = 1, night = true"), room.ann)
    await press(room.ann, "Go on")
    _, first = card_with(room, "Face it")
    await press(room.ann, "Face it")
    await room.refused(use(room.ann, first["custom_id"]), "out of date")
    await press(room.ann, "Face it")
    assert (await room.stored("Brink")).dead


@pytest.mark.parametrize("waiting", ["an ending", "a passing through", "a battle"])
async def test_the_way_on_waits_until_it_is_faced(room, waiting):
    await room.ann.hero(name="Brink", madness=6)
    fight = 'battle = { enemies = { thug = 1 }, win = "won", lose = "won" }'
    text = with_effects("madness = 1", fight if waiting == "a battle" else 'next = "won"')
    if waiting == "an ending":
        text = file_of(one='next = "two"', two='effects = { madness = 1 }\nend = "mixed"')
    if waiting == "a passing through":
        text = text.replace('title = "two"\ntext = "Text."\n', "")
    await begin(room, text, room.ann)
    await press(room.ann, "Go on")
    assert ((await game(room)).over, await room.battle()) == (False, None)
    await press(room.ann, "Face it")
    assert (await game(room)).over == (waiting != "a battle")
    assert ("Attack" in offered(room)) == (waiting == "a battle")


async def test_a_doomed_heros_end_waits_after_a_battle_and_says_why(room):
    await room.ann.hero("Eteus", name="Ulf", madness=7)
    await begin(room, battle(), room.ann)
    await press(room.ann, "Attack", dice=[1])
    assert not (await room.stored("Ulf")).dead
    seen = await press(room.ann, "Face it")
    assert ((await room.stored("Ulf")).dead, "doom of madness 7" in seen.text) == (True, True)


async def test_a_deadline_spares_the_silent_once_another_has_faced_it(room):
    await room.gm("table settings", turn_time="1h")
    await room.ann.hero(name="First", madness=6)
    await room.ben.hero(name="Second", madness=6)
    await begin(room, with_effects("madness = 1"), room.ann, room.ben)
    await press(room.ann, "Go on")
    await press(room.ann, "Face it")
    await room.wait(days=30)
    assert [(await room.stored(name)).madness for name in ("First", "Second")] == [7, 6]
    assert (await scene(room), (await game(room)).story.perils) == ("two", ())


async def test_rage_ends_with_the_episode_and_leaves_a_hit_point(room):
    await room.ann.hero(name="Ulf", rage=1, madness=3, wounds=11)
    await begin(room, file_of(one='next = "won"', won=ENDS["won"]), room.ann)
    await press(room.ann, "Go on")
    ulf = await room.stored("Ulf")
    assert (ulf.raging, ulf.hit_points, ulf.madness) == (False, 1, 3)


@pytest.mark.parametrize(("ranks", "then"), [('end = "mixed"', None), ("", "lost")])
async def test_when_all_die_the_story_ends_or_waits_for_another(room, ranks, then):
    text = battle(ranks=f"effects = {{ blessings = 1 }}\n{ranks}")
    await fall_in_battle(room, f'if_all_die = "ranks"\n{text}')
    await press(room.ann, "Face it", dice=[6])
    assert (await scene(room), (await game(room)).ending) == ("ranks", None if then else "mixed")
    if then:
        await press(room.ben, "Join")
        assert (await room.stored("Private Ed")).blessings == 1
        await press(room.ben, "Go on")
        assert await scene(room) == then


async def test_a_battle_whose_last_hero_dies_of_it_goes_on_as_lost(room):
    await room.ann.hero(name="Ulf", madness=7)
    await begin(room, f'if_all_die = "ranks"\n{battle(ranks="")}', room.ann)
    await press(room.ann, "Attack", dice=[1])
    await press(room.ann, "Face it")
    assert ((await room.stored("Ulf")).dead, await scene(room)) == (True, "ranks")
    await press(room.ben, "Join")
    await press(room.ben, "Go on")
    assert await scene(room) == "lost"


@pytest.mark.parametrize("effects", ["mania = { rout = 1 }", 'raise = "wit"'])
async def test_a_lobby_warns_of_madness_where_a_mania_can_overflow(room, effects):
    await gather(room, with_effects(effects), room.ann)
    assert "What can kill a hero here: madness" in latest(room)
