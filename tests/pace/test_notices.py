"""What the table is shown: of a deadline, of a new setting, and of a play that it missed."""

from datetime import timedelta

import pytest

from tests.episodes.table import battle, begin, latest, press
from tests.pace.channel import by_the_bot, pings, said


def link_to(room, card):
    return f"/{room.guild.id}/{room.channel.id}/{card.message.id})"


async def test_each_of_three_deadlines_names_its_thing_with_a_link(room, timed):
    call = await room.gm("gm call", ability="wit")
    match = await room.ann("versus", form="bout", against="ed")
    await room.wait(days=1)
    texts = [each.content for each in room.public_cards()]
    for card, name in ((timed, "round 1"), (call, "call for wit"), (match, "of a match")):
        reminder, notice = (text.lower() for text in texts if link_to(room, card) in text)
        assert (name in reminder, name in notice, "time is up for" in notice) == (True, True, True)


async def test_a_new_turn_time_shows_at_once_on_all_that_is_open(room, timed):
    aside = room.gm.at(room.guild.create_text_channel("aside"))
    call = await aside("gm call", ability="wit")
    await room.gm("table settings", turn_time="12h")
    due = f"<t:{int((room.now + timedelta(hours=12)).timestamp())}:R>"
    assert (due in timed.text, due in call.text) == (True, True)
    await room.gm("table settings", turn_time="off")
    assert "Time is up" not in timed.text + call.text


@pytest.mark.parametrize("turn_time", ["off", "1d"])
async def test_foes_who_are_due_act_as_soon_as_they_are_set_to(room, board, turn_time):
    await room.gm("table settings", foes_act="gm", turn_time=turn_time)
    room.spare_dice.faces.extend([18] * 50)
    for player in (room.ann, room.ben):
        await player.click(board, "Attack")
    await room.gm.at(room.guild.create_text_channel("aside"))("table settings", foes_act="auto")
    await room.look_at_the_clock()
    assert ((await room.battle()).round, "Round 2" in said(room)[-1]) == (2, True)


def fail_posts(room, times):
    room.env.inject_error("POST", "/channels/*/messages", status=503, times=times)


async def test_a_round_whose_posts_fail_is_told_later_even_after_a_restart(room, timed):
    await room.ann.click(timed, "Attack")
    await room.wait(hours=23)
    fail_posts(room, 3)
    await room.wait(hours=1)
    assert "Round 2" in timed.text
    before = pings(room)[room.ben.id]
    await room.restart()
    await room.wait(seconds=5)
    missed, board = said(room)[-2:]
    assert all(name in missed for name in ("Private Ed", "Raider 1", "Raider 2"))
    assert ("Round 2" in board, pings(room)[room.ben.id]) == (True, before + 1)
    assert (timed.controls, await room.rows("unshown_plays")) == ({}, [])


async def test_the_next_deadline_plays_nothing_until_the_last_has_been_shown(room, timed):
    await room.gm("table settings", turn_time="2m")
    await room.ann.click(timed, "Attack")
    await room.wait(seconds=119)
    fail_posts(room, 3)
    await room.wait(seconds=1)
    await room.ann.click(timed, "Attack")
    # The catch-up must wait, as if it had failed many times.
    await room.database.write_guild(room.guild.id, None, put_off_for_an_hour)
    await room.wait(minutes=59)
    assert (await room.battle()).round == 2
    await room.wait(minutes=4)
    assert (await room.battle()).round == 3


def put_off_for_an_hour(store):
    [deadline] = store.deadlines.all()
    play = store.unshown.find(deadline.card)
    store.unshown.save(play._replace(retry_at=deadline.set_at + 3600))


async def test_rolls_whose_card_cannot_be_edited_are_told_in_a_new_message(room):
    await room.ann.hero("Eteus")
    await room.ben.hero()
    await room.gm("table settings", turn_time="1h")
    call = await room.gm("gm call", ability="wit")
    room.spare_dice.faces.extend([1] * 9)  # two successes leave the card with no button
    await room.ann.click(call, "Roll")
    await room.restart()  # which forgets the tokens
    room.env.inject_error("PATCH", "/channels/*", status=404, code=10008, times=99)
    await room.wait(days=1)
    assert ("check", "Private Ed") in await by_the_bot(room)
    [missed] = [each for each in said(room) if "What you missed" in each]
    assert ("Private Ed" in missed, "d6 → 1" in missed) == (True, True)


async def test_an_ending_whose_post_fails_is_posted_later(room):
    await room.ann.hero("Eteus")
    await room.ben.hero()
    await room.gm("table settings", turn_time="1h")
    await begin(room, battle(), room.ann, room.ben)
    await press(room.ann, "Attack", dice=[1])
    await room.wait(minutes=59)
    fail_posts(room, 3)
    room.dice.faces.extend([1, 1, 1])
    await room.wait(minutes=2)
    assert "Victory · Trial" in latest(room)


@pytest.mark.parametrize("won_by", ["a press", "the deadline", "typed damage"])
async def test_whoever_began_a_fight_by_post_is_pinged_once_when_it_is_won(room, timed, won_by):
    await room.gm("damage", amount=99, target="Raider 2")
    await room.gm(
        "damage", amount=(await room.stored("Raider 1")).hit_points - 1, target="Raider 1"
    )
    await room.ben.click(timed, "Pass")
    if won_by == "a press":
        await room.ann.click(timed, "Attack", dice=[8])
    elif won_by == "typed damage":
        await room.ann("damage", amount=5, target="Raider 1")
    else:
        room.dice.faces.append(8)
    await room.wait(days=9)
    await room.ann("damage", amount=1, target="Eteus")
    assert pings(room)[room.gm.id] == 1
    assert sum("The fight is won" in each for each in said(room)) == 1
