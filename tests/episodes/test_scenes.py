"""Each kind of scene, and its effects."""

from dataclasses import replace

import pytest

from rules import READY_MADE
from rules.character import Item
from rules.dice import SeededDice
from tests.any_control import use
from tests.episodes.table import (
    ENDS,
    TOLL,
    battle,
    begin,
    card_with,
    check,
    file_of,
    game,
    more,
    offered,
    press,
    scene,
)

pytestmark = pytest.mark.usefixtures("heroes")


async def test_a_vote_can_be_changed_and_pathos_settles_a_tie(room):
    await begin(room, TOLL, room.ben, room.ann)
    await press(room.ben, "Cut the rope")
    await press(room.ben, "Talk to him")
    assert (await scene(room), len((await game(room)).votes)) == ("The bridge", 1)
    seen = await press(room.ann, "Wade across upstream")
    assert await scene(room) == "Cold water"
    assert "tied, and Eteus settled it" in seen.text


async def test_more_than_half_settle_it_without_the_rest(room):
    cleo = room.person()
    await cleo.hero("Alexander")
    await begin(room, TOLL, room.ann, room.ben, cleo)
    _, old = card_with(room, "Cut the rope")
    await room.refused(press(room.person(), "Talk to him"), "Join")
    for player in (room.ann, room.ben):
        await press(player, "Talk to him")
    assert await scene(room) == "A price"
    await room.refused(use(cleo, old["custom_id"]), "has passed")


async def test_a_lost_match_sets_a_flag_brings_an_ally_and_offers_the_rite(room):
    await begin(room, TOLL, room.ann, room.ben)
    for player in (room.ann, room.ben):
        await press(player, "Talk to him")
    await press(room.ben, "Roll", dice=[6, 10])
    await room.refused(press(room.ann, "Roll"), "speaks for the party")
    await press(room.ben, "Roll it out", dice=[18, 10, 18, 5])
    assert await scene(room) == "No"
    await room.ann.click(await press(room.ann, "Take the rite"), "Confirm")
    assert (await room.stored("Eteus")).raging
    for player in (room.ann, room.ben):
        await press(player, "Go on")
    assert "Talk to him" not in offered(room)
    for player in (room.ann, room.ben):
        await press(player, "Cut the rope")
    assert await room.roster() == [
        "Toll keeper", "Raider 1", "Raider 2", "Eteus", "Private Ed", "Goatherd",
    ]  # fmt: skip


@pytest.mark.parametrize(("faces", "result"), [((4, 4), "won"), ((5, 3), "won"), ((5, 4), "lost")])
async def test_a_check_of_all_takes_half(room, faces, result):
    await begin(room, check(', overreach = "curses"'), room.ann, room.ben)
    await press(room.ann, "Roll", dice=faces[:1])
    await room.refused(press(room.ann, "Roll"), "You have rolled")
    await press(room.ben, "Roll", dice=faces[1:])
    assert await scene(room) == result
    curses = [(await room.stored(name)).curses for name in ("Eteus", "Private Ed")]
    assert curses == [max(0, faces[0] - 4), max(0, faces[1] - 3)]


async def test_one_rolls_for_all_with_a_skill_and_wounds_leave_a_hit_point(room):
    await room.ben("gear skill", name="swimming")
    await room.ben("damage", amount=7, target="ed")
    await begin(
        room, check(', who = "one", skill = "Swimming", overreach = "wounds"'), room.ann, room.ben
    )
    await press(room.ben, "Roll", dice=[4, 6])
    assert (await scene(room), await room.wounds("Eteus", "Private Ed")) == ("lost", [0, 8])


@pytest.mark.parametrize(
    ("button", "dice", "result"), [("Burn", [1], "won"), ("Go on", [], "lost")]
)
async def test_a_check_waits_while_a_burn_is_on_offer(room, button, dice, result):
    await room.gm("gm adjust", character="Eteus", what="saved", amount=1)
    await begin(room, check(), room.ann)
    await press(room.ann, "Roll", dice=[6])
    assert await scene(room) == "test"
    await press(room.ann, button, dice)
    assert await scene(room) == result


async def test_a_score_of_1_may_pray_and_a_roll_that_can_doom_asks_first(room):
    await room.ben.hero(name="Brink", madness=6)
    text = file_of(
        one='check = { ability = "social", success = "two", failure = "lost" }',
        two='check = { ability = "pathos", success = "won", failure = "lost" }',
        **ENDS,
    )
    await begin(room, text, room.ben)
    await press(room.ben, "Pray", dice=[1])
    await room.ben.click(await press(room.ben, "Roll"), "Confirm", dice=[1, 2])
    assert (await scene(room), (await room.stored("Brink")).doomed) == ("won", True)


async def test_effects_apply_in_order_and_on_the_first_visit_only(room):
    await room.ann.hero("Eteus", name="Ulf", berserker=True, rage=1, madness=2, wounds=15)
    effects = (
        "effects = { wounds = 9, curses = 1, blessings = 2, madness = 1, madness_check = true, "
        'cure = true, deed = "Came", items = { Rope = 2 }, rest = true, night = true }\n'
    )
    choices = 'choices = [{ label = "Again", to = "loop" }, { label = "Out", to = "won" }]'
    await begin(room, file_of(loop=effects + choices, won=ENDS["won"]), room.ann, dice=[1, 4])
    after = replace(READY_MADE["Eteus"], name="Ulf", curses=1, blessings=2, madness=4, deeds=1)
    assert await room.stored("Ulf") == replace(after, growth=1, items=(Item("Rope", 2),))
    assert (await room.entry()).beats[0].amount == 4
    await press(room.ann, "Again")
    assert (await room.stored("Ulf")).deeds == 1
    assert await room.stored("Private Ed") == READY_MADE["Private Ed"]


@pytest.mark.parametrize(("keys", "result"), [("", "lost"), (', fled = "away"', "away")])
async def test_a_party_that_flees(room, keys, result):
    board = await begin(room, battle(keys, **{"away": 'end = "mixed"'} if keys else {}), room.ann)
    await room.ann.click(await room.ann.pick(board, "Something else", "Flee"), "Flee", dice=[1, 1])
    assert await scene(room) == result


async def test_a_battle_or_a_match_with_nobody_fit_is_lost(room):
    await room.ann("damage", amount=13, target="Eteus")
    text = file_of(
        talk='match = { form = "parley", against = "thug", win = "won", lose = "fight" }',
        fight='battle = { enemies = { thug = 1 }, win = "won", lose = "lost" }',
        **ENDS,
    )
    await begin(room, text, room.ann)
    for _ in range(2):
        await press(room.ann, "Go on")
    assert (await scene(room), await room.rows("battles")) == ("lost", [])


async def test_a_berserker_whom_the_fury_would_doom_is_asked_and_may_sit_it_out(room):
    await room.ann.hero(name="Brink", berserker=True, madness=6)
    await begin(room, battle(), room.ann)
    assert "Confirm" in (await press(room.ann, "Attack")).controls
    await press(room.ann, "Pass")
    assert (await scene(room), (await room.stored("Brink")).madness) == ("lost", 6)


async def test_a_guided_episode_waits_for_the_gm_at_each_scene(room):
    await room.refused(room.ann("episode start", name="A first fight", guided=True), "Only a GM")
    await begin(room, battle(), room.ann, guided=True)
    await press(room.ann, "Attack", dice=[1, 1])
    await room.refused(press(room.ann, "Go on"), "Only a GM")
    assert await scene(room) == "fight"
    await press(room.gm, "Go on")
    assert await scene(room) == "won"


async def test_a_gm_reads_the_notes_jumps_and_ends_a_battle_as_a_win(room):
    room.spare_dice = SeededDice(1)
    first = await begin(room, TOLL, room.ann)
    assert "since spring" not in first.text + str(room.sent())
    assert "GM tools" not in (await press(room.ann, "More")).buttons
    tools = await more(room.gm, "GM tools")
    assert "since spring" in tools.text
    await room.gm.pick(tools, "Go to a scene", "The rope is down")
    await room.gm.confirm("battle end")
    assert await scene(room) == "The toll box"


async def test_the_list_of_scenes_names_the_hero_in_a_title(room):
    await begin(room, TOLL.replace('"The toll box"', '"{hero} finds the box"'), room.ann)
    await room.gm.pick(await more(room.gm, "GM tools"), "Go to a scene", "Eteus finds the box")
    assert await scene(room) == "{hero} finds the box"


async def test_text_may_be_bold_and_can_never_ping_or_link(room):
    text = "**Bold** *and* @everyone <@1234567890123456789> [x](https://a.example) discord.gg/x"
    seen = await begin(room, check().replace("Text.", text), room.ann)
    shown = seen.message.embeds[0].description
    assert shown.startswith("**Bold** *and* @\u200beveryone")
    assert not any(bad in shown for bad in ("<@1", "s://", "discord.gg", " ["))
