"""Deadlines, on a clock that the tests move."""

import asyncio
from datetime import timedelta
from unittest.mock import patch

import pytest

from bot.store.faults import Unavailable
from tests.any_control import use
from tests.pace.channel import by_the_bot, pings, said
from tests.strategies import SeededDice


async def act(room, person, prefix="board.attack"):
    battle = await room.battle()
    return await use(person, f"{prefix}:{battle.id}:{battle.round}")


async def test_two_weeks_with_one_silent_one_away_and_a_gm_who_presses_nothing(room):
    silent, away = room.ben, room.person()
    for player, name in ((room.ann, "Eteus"), (silent, "Alexander"), (away, "Achilles")):
        await player.hero(name)
    await room.gm("table settings", turn_time="1d")
    board = await room.gm("battle start")
    await room.gm("gm foe", name="Ogre", body=54, armour=9, weapon=0)
    await silent.click(board, "Join")
    await away.click(board, "Join")
    await away("hero away", order="defend")
    room.spare_dice.faces.extend([18] * 400)
    for _ in range(14):
        await room.wait(hours=3)
        await act(room, room.ann)
        await room.wait(hours=21)
    assert (await room.battle()).round == 15
    played = await by_the_bot(room)
    assert [played.count(each) for each in (("attack", "Alexander"), ("shield", "Achilles"))] == [
        14,
        14,
    ]
    # One for each of 15 boards, and for the silent one a reminder in each of 14 rounds.
    assert pings(room) == {room.ann.id: 15, silent.id: 29, away.id: 1}


async def test_a_board_shows_its_deadline_and_the_bot_says_what_it_did(room, timed):
    due = int((room.now + timedelta(days=1)).timestamp())
    assert f"<t:{due}:R>" in timed.text
    await room.ann.click(timed, "Attack")
    await room.wait(days=1)
    assert "The bot played on for Private Ed." in said(room)[-2]
    assert ("(Played by the bot.)" in timed.text, "Round 2" in said(room)[-1]) == (True, True)
    for entry in reversed([e for e in await room.rows("entries") if e["details"].get("by_bot")]):
        if not entry["parent"]:
            await room.gm.confirm("undo", entry=entry["number"])
    assert ((await room.battle()).round, await by_the_bot(room)) == (1, [])
    await room.wait(hours=23)
    assert await by_the_bot(room) == []


@pytest.mark.usefixtures("timed")
async def test_it_pauses_when_all_are_away(room):
    for player in (room.ann, room.ben):
        await player("hero away")
    before = pings(room)
    await room.wait(days=9)
    assert (await by_the_bot(room), pings(room)) == ([], before)
    assert sum("so this is paused" in each for each in said(room)) == 1


async def test_a_burn_on_offer_lapses_and_the_foes_go_on(room, timed):
    await room.gm("gm adjust", character="ed", what="saved", amount=1)
    await room.ann.click(timed, "Pass")
    await room.ben.click(timed, "Attack")
    await room.wait(days=1)
    assert ((await room.battle()).round, (await room.stored("Private Ed")).saved) == (2, 1)


async def test_it_never_acts_for_a_gm(room, timed):
    await room.gm("table settings", foes_act="gm")
    await room.ann.click(timed, "Attack")
    await room.wait(days=9)
    assert await by_the_bot(room) == [("attack", "Private Ed")]
    assert (pings(room)[room.gm.id], "Foes act" in timed.controls) == (1, True)


@pytest.mark.parametrize("mishap", ["the bot was off", "a jump forward", "a jump back"])
async def test_lost_time_counts_against_nobody(room, timed, mishap):
    await room.ben.click(timed, "Attack")
    await room.wait(hours=23, minutes=59, seconds=50)
    before = pings(room)[room.ann.id]
    jump = {"the bot was off": 20, "a jump forward": 10**7, "a jump back": -(10**7)}[mishap]
    room.now += timedelta(seconds=jump)
    if mishap == "the bot was off":
        await room.restart()
    await room.wait(hours=11)
    assert (await by_the_bot(room), pings(room)[room.ann.id]) == ([], before + 1)
    await room.wait(hours=1)
    assert (await room.battle()).round == 2


async def test_a_deadline_that_meets_a_click_plays_one_of_them(room, timed):
    await room.ann.click(timed, "Pass")
    await room.wait(hours=23)
    room.now += timedelta(hours=1)
    # Not look_at_the_clock(), since simcord cannot settle while a click is under way.
    await asyncio.gather(room.clock.look(), room.ben.click(timed, "Attack"))
    await room.env.settle()
    [ed] = await room.ids_of("Private Ed")
    attacks = [e for e in await room.rows("entries") if e["kind"] == "attack"]
    assert sum(e["parts"][0]["character"] == ed for e in attacks) == 1
    assert (await room.battle()).round == 2


async def test_a_locked_database_loses_no_deadline(room, timed):
    await room.ann.click(timed, "Pass")
    await room.wait(hours=23)
    room.now += timedelta(hours=1)
    with patch.object(room.database, "write", side_effect=Unavailable("locked")):
        assert await room.look_at_the_clock() == 5
    await room.wait(seconds=5)
    assert (await room.battle()).round == 2


async def test_where_the_bot_cannot_post_it_plays_nothing_and_go_on_does_the_work(room, timed):
    await room.forbid(send_messages=False)
    assert "lacks Send Messages" in (await room.gm("table settings")).text
    await room.refused(room.ann.click(timed, "Go on"), "not up yet")
    requests = len(room.env.http_requests)
    await room.wait(days=5)
    assert (await by_the_bot(room), len(room.env.http_requests)) == ([], requests)
    await room.refused(room.person().click(timed, "Go on"), "Only a GM")
    assert (await room.ann.click(timed, "Go on")).title == "Round 2"
    assert ("attack", "Private Ed") in await by_the_bot(room)


@pytest.mark.parametrize("mishap", ["deleted", "locked"])
async def test_a_lost_thread_brings_no_play_and_no_stream_of_requests(room, mishap):
    await room.ann.hero()
    await room.gm("table settings", turn_time="1h")
    thread = await room.thread()
    await room.gm.at(thread)("gm call", ability="wit")
    held = room.env.bot.get_channel(thread.id)
    await (held.delete() if mishap == "deleted" else held.edit(locked=True, archived=True))
    await room.env.settle()
    requests = len(room.env.http_requests)
    await room.wait(days=5)
    assert await by_the_bot(room) == []
    assert [each.method for each in room.env.http_requests[requests:]] == ["GET", "GET"]


async def test_a_call_and_each_exchange_have_their_time(room):
    room.spare_dice = SeededDice(2)
    await room.ann.hero()
    await room.ben.hero(name="Ulf", madness=6)
    await room.gm("table settings", turn_time="1h")
    call = await room.gm("gm call", ability="pathos")
    match = await room.ann("versus", form="bout", against="Ulf", goal=30)
    await room.ann.click(call, "Roll")
    await room.ann.click(match, "Roll")
    await room.wait(days=1)
    assert "did not roll for Ulf" in "".join(said(room))
    assert ("Yet to roll: Ulf" in call.text, "Time is up" in call.text) == (True, False)
    assert (await by_the_bot(room)).count(("check", "Ulf")) == 1
    assert "Paused" in match.text


@pytest.mark.usefixtures("timed")
async def test_a_changed_setting_takes_hold_in_mid_round_and_goes_with_an_export(room):
    await room.wait(hours=11)
    go_on = f"go_on:battle:{(await room.battle()).id}:0"
    await room.gm("table settings", turn_time="off")
    await room.wait(days=3)
    assert (await room.rows("deadlines"), await by_the_bot(room)) == ([], [])
    await room.refused(use(room.ann, go_on), "no player")
    await room.gm("table settings", turn_time="2d")
    await room.ben("hero away", order="flee")
    table = await (await room.gm("table export")).file()
    guild, gm = room.new_server()
    await room.env.settle()
    await gm.confirm("table import", file=("table.json", table))
    await room.gm.click(
        await room.gm.click(await room.gm("privacy erase"), "Erase the whole"), "Confirm"
    )
    dump = await room.dump()
    assert [(d["guild_id"], d["channel_id"]) for d in dump["deadlines"]] == [
        (guild.id, gm.channel.id)
    ]
    assert [row["away"] for row in dump["characters"] if row["away"]] == ["flee"]
