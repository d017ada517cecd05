"""A round, a call, an exchange or a scene in which no player has moved is never played."""

import pytest

from rules.dice import SeededDice
from tests.episodes.table import battle, begin, check, press
from tests.pace.channel import by_the_bot, pings, said


async def journal(room):
    return await room.rows("entries"), await room.rows("characters")


async def test_a_table_where_nobody_moves_is_unchanged_after_a_month(room, timed):
    await room.gm("gm call", ability="wit")
    await room.ann("versus", form="bout", against="ed")
    before = await journal(room)
    await room.wait(days=30)
    assert await journal(room) == before
    assert sum("is paused until" in each for each in said(room)) == 3
    assert "Paused" in timed.text


@pytest.mark.parametrize("move", ["Attack", "Pass"])
async def test_one_move_has_one_round_played_and_the_next_pauses(room, timed, move):
    await room.ann.click(timed, move)
    await room.wait(days=30)
    assert (await room.battle()).round == 2
    # A board and a reminder for each round, but for the reminder of round 1.
    assert pings(room)[room.ann.id] == 3


@pytest.mark.parametrize(
    ("move", "then_away"), [("Attack", False), ("Pass", False), ("Pass", True)]
)
async def test_one_who_leaves_a_deadly_episode_finds_it_where_it_was(room, move, then_away):
    await room.ann.hero("Eteus")
    await room.gm("table settings", turn_time="1d")
    await begin(room, battle(), room.ann)
    room.spare_dice.faces.extend([19] * 50)
    await press(room.ann, move)
    if then_away:
        await room.ann("hero away")
    before = await journal(room)
    await room.wait(days=7)
    assert await journal(room) == before


async def test_a_scenes_check_is_rolled_for_the_silent_only_after_a_players_roll(room):
    await room.ann.hero("Eteus")
    await room.ben.hero()
    await room.gm("table settings", turn_time="1d")
    await begin(room, check(), room.ann, room.ben)
    before = await journal(room)
    await room.wait(days=7)
    assert await journal(room) == before
    room.spare_dice = SeededDice(3)
    await press(room.ann, "Roll", dice=[6])
    await room.gm("table settings", turn_time="1h")
    await room.wait(hours=1)
    assert ("check", "Private Ed") in await by_the_bot(room)


@pytest.mark.usefixtures("timed")
async def test_what_a_gm_does_is_no_players_move(room):
    await room.gm("damage", amount=1, target="Raider 1")
    await room.gm("attack", character="Eteus", target="Raider 1")
    call = await room.gm("gm call", ability="wit")
    await room.gm.pick(call, "GM: roll", "Eteus", dice=[6])
    await room.wait(days=30)
    assert await by_the_bot(room) == []


async def test_a_move_counts_if_it_came_before_the_setting_and_not_once_it_is_undone(room, board):
    room.spare_dice.faces.extend([18] * 50)
    await room.ann.click(board, "Attack")
    await room.gm("table settings", turn_time="1d")
    await room.wait(days=1)
    assert (await room.battle()).round == 2
    await room.ann("attack", target="Raider 1")
    await room.gm.confirm("undo", entry=(await room.entry()).number)
    await room.wait(days=9)
    assert (await room.battle()).round == 2


async def test_when_all_are_silent_through_round_one_it_pauses_and_attack_goes_on(room, board):
    await room.gm("table settings", turn_time="1d")
    await room.wait(days=3)
    assert (await by_the_bot(room), "Paused" in board.text) == ([], True)
    await room.refused(room.ann.click(board, "Go on"), "press Attack")
    room.spare_dice.faces.extend([18] * 50)
    await room.ann.click(board, "Attack")
    await room.wait(days=1)
    assert (await room.battle()).round == 2


async def test_sitting_a_battle_out_leaves_it_open_to_the_silent(room, board):
    await room.gm("table settings", turn_time="1d")
    await room.ann.click(board, "Pass")
    await room.wait(days=3)
    room.spare_dice.faces.extend([18] * 50)
    await room.ben.click(board, "Attack")
    assert "Private Ed" in await room.roster()


async def test_only_one_who_is_in_a_paused_round_or_a_gm_may_have_it_played(room, timed):
    outsider = room.person()
    await outsider.hero("Achilles")
    await room.wait(days=2)
    await room.refused(outsider.click(timed, "Go on"), "Only a GM")
    assert (await room.ann.click(timed, "Go on")).title == "Round 2"
