"""A shared card is redrawn, even when its choice was finished in a private menu."""

from functools import partial

import pytest

from bot.cards.battle.board import board_reply
from bot.play.battle import turns
from bot.play.core.game import drawn
from bot.reply.publisher import Posting
from bot.store.shared_cards import SharedCard
from tests.episodes.table import buttons_of

WAYS = ["at once", "after its token has expired", "after a restart", "in a hidden channel"]


async def meanwhile(room, way):
    if way == "after its token has expired":
        await room.env.advance_time(901)
    elif way == "after a restart":
        await room.restart()
    elif way == "in a hidden channel":
        room.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=9)


@pytest.mark.parametrize("way", WAYS)
async def test_a_gms_burn_redraws_the_call(room, way):
    await room.ann.hero(saved=1)
    call = await room.gm("gm call", ability="wit")
    await room.ann.click(call, "Roll", dice=[6])
    menu = await room.gm.click(call, "Burn")
    await meanwhile(room, way)
    await room.gm.pick(menu, "Burn for", "Private Ed", dice=[1])
    assert call.footer.startswith("1 of 1 succeeded")
    assert not call.controls


async def test_play_goes_on_where_discord_allows_no_redraw(room):
    await room.ann.hero()
    card = await room.ann("check", ability="wit", dice=[6])
    prices = await room.gm.click(card, "Overreach")
    await meanwhile(room, "after a restart")
    await meanwhile(room, "in a hidden channel")
    await room.gm.click(prices, "2 curses")
    assert (await room.stored("Private Ed")).curses == 2
    assert "Overreach" in card.controls


async def test_an_overreach_ends_the_offers_on_a_roll_and_its_undo_brings_them_back(room):
    await room.ann.hero(saved=1)
    card = await room.ann("check", ability="wit", dice=[6])
    await room.gm.click(await room.gm.click(card, "Overreach"), "2 curses")
    assert not card.controls
    await room.gm.confirm("undo")
    assert list(card.controls) == ["Burn", "Overreach"]


async def test_a_gm_with_a_hero_is_asked_for_whom_to_burn(room):
    await room.gm.hero(saved=1)
    await room.ann.hero("Eteus", saved=1)
    call = await room.gm("gm call", ability="wit")
    await room.gm.pick(call, "GM: roll", "Private Ed", "Eteus", dice=[6, 6])
    assert list((await room.gm.click(call, "Burn")).options("Burn for")) == ["Private Ed", "Eteus"]
    assert (await room.stored("Private Ed")).saved == 1


async def test_those_yet_to_roll_stay_mentioned(room):
    await room.ann.hero()
    await room.ben.hero("Eteus")
    call = await room.gm("gm call", ability="wit")
    await room.ann.click(call, "Roll", dice=[1])
    assert call.message.content == f"<@{room.ben.id}>"
    assert room.sent()[-1]["allowed_mentions"]["users"] == [room.ben.id]


async def test_a_battles_card_follows_what_is_done_elsewhere(room, snapshot):
    await room.ann.hero(berserker=True, madness=6)
    battle = await room.gm("battle start")
    await room.ann.click(await room.ann.click(battle, "Join"), "Confirm")
    await room.gm("damage", amount=3, target="ed")
    assert battle.text == snapshot
    await room.ann("heal", amount=1)
    assert battle.text == snapshot
    await room.ann.confirm("undo")
    assert battle.text == snapshot


def playable(room, label):
    return sum(label in buttons_of(each) for each in room.public_cards())


@pytest.mark.parametrize("undone", ["a burn", "an answer"])
async def test_an_undo_in_a_call_leaves_one_live_card(room, undone):
    await room.ann.hero(saved=1)
    call = await room.gm("gm call", ability="wit")
    await room.ann.click(call, "Roll", dice=[6])
    if undone == "a burn":
        await room.ann.click(call, "Burn", dice=[1])
    await room.gm.confirm("undo", entry=(await room.entry()).number)
    label = "Burn" if undone == "a burn" else "Roll"
    assert (playable(room, label), label in call.buttons) == (1, True)


async def test_an_undone_burn_of_a_check_leaves_one_live_card(room):
    await room.ann.hero(saved=1)
    check = await room.ann("check", ability="wit", dice=[6])
    await room.ann.click(check, "Burn", dice=[1])
    await room.gm.confirm("undo", entry=check.number)
    assert (playable(room, "Burn"), check.title.startswith("Failure")) == (1, True)


async def test_a_revealed_roll_that_is_burned_in_private_has_one_live_card(room):
    await room.ann.hero(saved=2)
    secret = await room.ann("check", ability="wit", secret=True, dice=[6])
    stub = secret.result.followups[0]
    await room.ann.click((stub, stub.components[0]["components"][1]), "Reveal")
    await room.ann.click(secret, "Burn", dice=[5])
    assert playable(room, "Burn") == 1


@pytest.mark.parametrize("way", WAYS[:2])
async def test_an_undone_check_says_so_and_loses_its_controls(room, way):
    await room.ann.hero(saved=1)
    check = await room.ann("check", ability="wit", dice=[6])
    await meanwhile(room, way)
    await room.gm.confirm("undo", entry=check.number)
    assert (check.controls, "has been undone" in check.text) == ({}, True)


async def test_a_board_that_is_posted_again_retires_the_older_and_the_last_keeps_its_blows(room):
    await room.ann.hero()
    first = await room.gm("battle start")
    await room.gm("gm foe", name="Wolf")
    second = await room.ann("battle status")
    assert (first.controls, "out of date" in first.text) == ({}, True)
    await room.ann.click(second, "Attack", dice=[2])
    await room.gm.confirm("battle end", dice=[1])
    assert (second.controls, "Private Ed → Wolf" in second.text) == ({}, True)


@pytest.mark.parametrize("lacking", ["view_channel", "embed_links"])
async def test_nothing_is_sent_that_must_fail_and_the_board_is_posted_afresh(room, lacking):
    await room.ann.hero()
    await room.gm("battle start")
    await room.gm("battle add", character="ed")
    await room.forbid(**{lacking: False})
    await room.env.advance_time(901)
    before = len(room.env.http_requests)
    for hit_points in (8, 7):
        await room.gm("damage", amount=1, target="ed")
        boards = [m for m in room.channel.history() if m.embeds[0].title == "Round 1"]
        assert (len(boards), f"{hit_points}/9" in boards[-1].embeds[0].description) == (2, True)
    assert [r.path for r in room.env.http_requests[before:] if "/channels/" in r.path] == []


async def test_the_bot_itself_plays_a_foes_turn_and_posts_the_next_board(room):
    await room.leave_foes_to_the_gm()
    await room.ann.hero()
    board = await room.gm("battle start")
    await room.gm("gm foe", name="Wolf")
    await room.ann.click(board, "Attack", dice=[18, 18])
    battle_id = (await room.battle()).id
    shared, move = SharedCard("battle", battle_id), drawn(turns.foes_act(battle_id, 1), board_reply)
    act = partial(room.env.bot.publisher.act, room.guild.id, room.channel.id, shared, move)

    await room.forbid(send_messages=False)
    assert (await act(), (await room.battle()).round) == (Posting.NOT_BEGUN, 1)
    await room.forbid(send_messages=None)
    room.dice.faces.append(2)
    assert await act() is Posting.WHOLE
    assert (await room.wounds("Private Ed"), (await room.entry()).user_id) == (
        [5],
        room.env.bot.user.id,
    )
    assert (board.controls, "Wolf → Private Ed" in board.text) == ({}, True)
    latest = room.channel.history()[-1]
    assert (latest.embeds[0].title, latest.content) == ("Round 2", f"<@{room.ann.id}>")
    assert playable(room, "Attack") == 1
