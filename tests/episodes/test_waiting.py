"""An episode is never stuck, and nobody is killed in their absence."""

from datetime import timedelta

import pytest

from tests.episodes.table import (
    ENDS,
    TOLL,
    battle,
    begin,
    check,
    file_of,
    game,
    gather,
    latest,
    offered,
    press,
    scene,
)
from tests.pace.channel import pings

pytestmark = pytest.mark.usefixtures("heroes")

MATCH = file_of(
    talk='match = { form = "bout", against = "thug", win = "won", lose = "lost" }', **ENDS
)


@pytest.mark.parametrize(
    ("text", "button", "dice", "later", "result"),
    [
        (TOLL, "Wade across upstream", [], [], "Cold water"),
        (check(), "Roll", [6], [1], "won"),
        (MATCH, "Roll", [9, 9], [1, 20], "won"),
        (battle(), "Attack", [1], [1, 1, 1], "won"),
    ],
    ids=["vote", "check", "match", "battle"],
)
async def test_after_ten_minutes_any_in_the_party_may_go_on(
    room, text, button, dice, later, result
):
    await begin(room, text, room.ann, room.ben)
    await press(room.ann, button, dice)
    presser = room.ben if text is MATCH else room.ann
    room.now += timedelta(minutes=9)
    await room.refused(press(presser, "Go on"), "in 1 min")
    room.now += timedelta(minutes=1)
    await room.refused(press(room.person(), "Go on"), "press Join")
    await press(presser, "Go on", later)
    assert await scene(room) == result


async def test_deadlines_ping_play_on_and_pause(room):
    await room.gm("table settings", turn_time="1h")
    text = file_of(
        one='choices = [{ label = "Left", to = "two" }, { label = "Right", to = "lost" }]',
        two='check = { ability = "wit", success = "three", failure = "lost" }',
        three='next = "four"',
        four='next = "won"',
        **ENDS,
    )
    await begin(room, text, room.ann, room.ben)
    await room.wait(hours=5)
    assert "No player has moved" in latest(room)
    await press(room.ann, "Left")
    before = pings(room)
    await room.wait(minutes=45)
    assert pings(room) - before == {room.ben.id: 1}
    await room.wait(days=30)
    assert (await scene(room), "is paused" in latest(room)) == ("two", True)


async def test_a_battle_that_the_bot_finishes_at_a_deadline_opens_the_next_scene(room):
    await room.gm("table settings", turn_time="1h")
    await begin(room, battle(), room.ann, room.ben)
    await press(room.ann, "Attack", dice=[1])
    room.dice.faces.extend([1, 1, 1])
    await room.wait(hours=2)
    assert "Victory · Trial" in latest(room)


async def test_one_who_is_away_is_not_waited_for(room):
    await begin(room, TOLL, room.ann, room.ben)
    await press(room.ann, "Wade across upstream")
    await room.ben("hero away")
    assert "Cold water" in latest(room)
    await press(room.ann, "Roll", dice=[1, 1, 6])
    assert await scene(room) == "The far bank"


async def test_one_who_made_no_move_in_a_battle_lives_and_is_spared_what_follows(room):
    await room.ben.hero(name="Doomed", madness=7, wounds=8)
    night = 'effects = { madness = 1, night = true }\nend = "mixed"'
    text = battle().replace('end = "victory"', night)
    await begin(room, text, room.ann, room.ben)
    await room.gm("damage", amount=5, target="Doomed")
    await press(room.ann, "Attack", dice=[1, 1, 19])
    await press(room.ann, "Attack", dice=[1, 1])
    doomed, eteus = await room.stored("Doomed"), await room.stored("Eteus")
    assert (await scene(room), doomed.dead, doomed.hit_points, eteus.madness) == (
        "won",
        False,
        1,
        1,
    )


async def test_heroes_join_late_and_leave_between_battles_and_it_ends_when_all_have_left(room):
    await begin(room, TOLL, room.ann)
    await press(room.ben, "Join")
    await room.refused(press(room.ben, "Join"), "already")
    await press(room.ben, "Wade across upstream")
    await press(room.ann, "Leave")
    assert await scene(room) == "Cold water"
    await room.ben.click(await press(room.ben, "Leave"), "Confirm")
    assert ((await game(room)).over, offered(room)) == (True, ["Play now", "Recap"])


@pytest.mark.parametrize("how", ["deleted", "dead", "retired", "erased"])
async def test_a_hero_who_is_lost_holds_nobody_up_and_the_last_ends_it(room, how):
    async def lose(person, name):
        if how == "deleted":
            await person.confirm("hero delete", character=name)
        elif how == "erased":
            await person.confirm("privacy erase")
        else:
            await room.gm("gm mark", character=name, state=how)

    await begin(room, TOLL, room.ann, room.ben)
    await press(room.ann, "Wade across upstream")
    await lose(room.ben, "Private Ed")
    assert await scene(room) == "Cold water"
    await lose(room.ann, "Eteus")
    assert (await game(room)).over


async def test_a_battle_that_is_won_from_another_channel_waits_for_go_on(room):
    await begin(room, battle(), room.ann)
    await room.gm.at(room.guild.create_text_channel("aside"))("damage", amount=9, target="Thug")
    await press(room.ann, "Go on", dice=[1])
    assert await scene(room) == "won"


async def test_who_may_stop_it_and_a_battle_is_then_lost(room):
    await begin(room, battle(), room.ann, room.ben)
    room.now += timedelta(hours=23)
    await press(room.ben, "Attack", dice=[19, 19])
    room.now += timedelta(hours=23)
    await room.refused(room.ben("episode stop"), "still for a day")
    room.now += timedelta(hours=1)
    stopped = await room.person()("episode stop", dice=[1, 1])
    assert "The battle is lost" in stopped.text
    assert ((await game(room)).over, await room.battle()) == (True, None)


async def test_one_whose_channel_is_gone_is_stopped_from_another(room):
    await begin(room, TOLL, room.ann)
    elsewhere = room.ann.at(room.guild.create_text_channel("aside"))
    lobby = await elsewhere("episode start", name="first fight")
    await room.refused(elsewhere.click(lobby, "Join"), "another episode")
    await elsewhere("episode stop")
    await elsewhere.confirm("episode stop")
    assert all(row["over"] for row in await room.rows("playthroughs"))


async def test_what_is_refused_around_an_episode(room):
    cleo, aside = room.person(), room.gm.at(room.guild.create_text_channel("aside"))
    await cleo.hero("Achilles")
    await gather(room, battle().replace("start =", "heroes = [2, 2]\nstart ="), room.ann)
    await room.refused(press(room.ann, "Begin"), "takes 2")
    await room.refused(cleo("episode start", name="The runner"), "under way")
    await room.refused(room.gm("battle start"), "episode is under way")
    await room.refused(aside("battle start", players="Eteus"), "in an episode")
    other = await aside("battle start")
    assert "Eteus" not in other.text
    await room.refused(room.ann.click(other, "Join"), "in an episode")
    await room.refused(aside("episode start", name="The runner"), "battle is under way")
    await aside("battle add", character="Achilles")
    await room.refused(press(cleo, "Join"), "or a battle")
    await aside("battle remove", character="Achilles")
    await press(room.ben, "Join")
    await press(room.ann, "Begin")
    await room.refused(press(cleo, "Attack"), "not in this episode")
    await room.refused(room.gm("battle add", character="Achilles"), "not in this episode")
    await room.refused(room.ann("damage", amount=9, target="Thug 1"), "Only a GM")
    await room.refused(room.ann("battle end"), "Only a GM")
    assert "Body" not in (await room.ann("sheet", character="Thug 1")).text


async def test_only_a_gm_starts_one_where_only_gms_edit_sheets(room):
    await room.gm("table settings", sheet_edits="gm")
    await room.refused(room.ann("episode start", name="The runner"), "Only a GM")


async def test_the_screen_and_the_recap_say_whom_it_waits_for(room):
    await begin(room, TOLL, room.ann, room.ben)
    await press(room.ann, "Cut the rope")
    assert "Private Ed's move in an episode" in (await room.ben("recap")).text
    screen = await room.gm("gm screen")
    assert "waits for Private Ed" in screen.text
    await room.gm.pick(screen, "Close one", "The toll")
    assert (await game(room)).over


@pytest.mark.parametrize("kept_by", [None, "a hero", "a guide"])
async def test_one_that_nobody_joins_gives_way_after_ten_minutes(room, kept_by):
    first = await room.gm("episode start", name="The runner", guided=kept_by == "a guide")
    if kept_by == "a hero":
        await press(room.ben, "Join")
    room.now += timedelta(minutes=9)
    await room.refused(room.ann("episode start", name="The Granicus"), "under way")
    room.now += timedelta(minutes=1)
    if kept_by:
        await room.refused(room.ann("episode start", name="The Granicus"), "under way")
        return
    await room.ann("episode start", name="The Granicus")
    games = await room.database.read_guild(room.guild.id, lambda s: s.playthroughs.all())
    assert [each.over for each in games] == [True, False]
    assert "Join" not in first.buttons
