"""An episode is never stuck."""

from datetime import timedelta

import pytest

from tests.episodes.table import (
    ENDS,
    TOLL,
    battle,
    begin,
    card_with,
    check,
    file_of,
    game,
    gather,
    latest,
    more,
    offered,
    press,
    scene,
    stop,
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
    go_on = await press(presser, "More")
    if text == battle():
        go_on = card_with(room, "Go on")
    room.now += timedelta(minutes=9)
    await room.refused(presser.click(go_on, "Go on"), "in 1 min")
    room.now += timedelta(minutes=1)
    await presser.click(go_on, "Go on", later)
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


async def test_heroes_join_late_and_leave_between_battles_and_the_last_puts_it_aside(room):
    await begin(room, TOLL, room.ann)
    await more(room.ben, "Join")
    assert "Join" not in (await press(room.ben, "More")).buttons
    await press(room.ben, "Wade across upstream")
    await more(room.ann, "Leave")
    assert await scene(room) == "Cold water"
    await more(room.ben, "Leave")
    assert ((await game(room)).is_put_aside, offered(room)) == (True, ["Play now", "Recap"])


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


async def test_one_whose_channel_is_gone_is_stopped_from_another(room):
    await begin(room, TOLL, room.ann)
    elsewhere = room.ann.at(room.guild.create_text_channel("aside"))
    lobby = await elsewhere("episode start", name="first fight")
    await room.refused(elsewhere.click(lobby, "Join"), "another episode")
    await stop(elsewhere, "End it")
    asked = await elsewhere("episode stop")
    assert "another channel" in asked.text
    await elsewhere.click(asked, "End it")
    assert all(row["over"] for row in await room.rows("playthroughs"))


async def test_what_is_refused_around_an_episode(room):
    cleo, aside = room.person(), room.gm.at(room.guild.create_text_channel("aside"))
    await cleo.hero("Achilles")
    await gather(room, battle().replace("start =", "heroes = [2, 2]\nstart ="), room.ann)
    await room.refused(press(room.ann, "Begin"), "takes 2")
    await room.refused(cleo("episode start", name="The runner"), "under way")
    await room.refused(room.gm("battle start"), "is gathering")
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
    asked = await room.gm.pick(screen, "Close one", "The toll")
    assert not (await game(room)).over
    await room.gm.click(asked, "End it")
    assert (await game(room)).over


@pytest.mark.parametrize(
    ("guided", "joined", "minutes", "by_gm", "gives_way"),
    [
        (False, False, 0, False, True),
        (False, True, 9, True, False),
        (False, True, 10, False, True),
        (True, False, 60, False, False),
        (True, False, 0, True, True),
    ],
)
async def test_when_a_lobby_gives_way(room, guided, joined, minutes, by_gm, gives_way):
    first = await room.gm("episode start", name="The runner", guided=guided)
    if joined:
        await press(room.ben, "Join")
    room.now += timedelta(minutes=minutes)
    starting = (room.gm if by_gm else room.ann)("episode start", name="The Granicus")
    if not gives_way:
        await room.refused(starting, "under way")
        return
    await starting
    assert [row["over"] for row in await room.rows("playthroughs")] == [True, False]
    assert "Join" not in first.buttons


async def test_an_empty_lobby_gives_way_to_a_gms_battle(room):
    lobby = await room.ann("episode start", name="The Granicus")
    await room.gm("battle start")
    assert ((await game(room)).over, "Join" in lobby.buttons) == (True, False)
    assert await room.battle()


async def test_a_lobby_stays_open_when_its_last_hero_leaves(room):
    await gather(room, TOLL, room.ann, guided=True)
    await press(room.ann, "Leave")
    assert (await game(room)).is_gathering


async def test_a_dead_heros_player_cannot_go_on_and_is_told_how_to_join_again(room):
    await begin(room, file_of(one='next = "won"', won=ENDS["won"]), room.ann, room.ben)
    await room.gm("gm mark", character="Private Ed", state="dead")
    await room.refused(press(room.ben, "Go on"), "another hero", "Join")
    await room.refused(press(room.person(), "Go on"), "Join")


async def test_a_scene_with_the_rite_waits_for_every_vote(room):
    cleo = room.person()
    await cleo.hero("Achilles")
    choices = 'choices = [{ label = "Left", to = "won" }, { label = "Right", to = "lost" }]'
    text = file_of(grove=f"effects = {{ rite = true }}\n{choices}", **ENDS)
    await begin(room, text, room.ann, room.ben, cleo)
    asked = await press(cleo, "Take the rite")
    for player in (room.ann, room.ben):
        await press(player, "Left")
    await cleo.click(asked, "Confirm")
    assert (await scene(room), (await room.stored("Achilles")).raging) == ("grove", True)
    await press(cleo, "Right")
    assert await scene(room) == "won"


async def test_a_player_who_begins_without_joining_is_told_and_can_join_at_once(room):
    await room.ann("episode start", name="A first fight")
    await press(room.ben, "Join")
    told = await press(room.ann, "Begin")
    assert (told.message.ephemeral, told.buttons) == (True, ["Join"])
    await room.ann.click(told, "Join")
    assert (await game(room)).party == await room.ids_of("Private Ed", "Eteus")
