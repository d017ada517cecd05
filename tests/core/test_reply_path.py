import asyncio
import logging
from datetime import timedelta
from unittest.mock import patch

import discord
import pytest

from bot.cards.core.control_id import CONTROL_IDS, ControlId
from bot.play.core.game import Game
from bot.reply.traffic import LONG_QUEUE, Traffic
from tests.any_control import use


@pytest.fixture
def url(usual_sqlite_url):
    return usual_sqlite_url


@pytest.fixture
def slow(room):
    """Work outlasts the bot's patience."""
    room.env.bot.traffic.defer_after = 0.01

    def slowed(method):
        async def run(*arguments):
            await asyncio.sleep(0.05)
            return await method(*arguments)

        return run

    with patch.multiple(Game, write=slowed(Game.write), read=slowed(Game.read)):
        yield


def callbacks(room):
    return [r.json["type"] for r in room.env.http_requests if r.path.endswith("/callback")]


async def test_a_quick_answer_is_direct(room):
    await room.ann("roll", dice="d6", faces=[1])
    assert callbacks(room) == [4]


@pytest.mark.usefixtures("slow")
async def test_slow_work_is_deferred_and_each_card_keeps_its_privacy(room):
    await room.refused(room.ann("check", ability="wit"), "no hero yet")
    assert not (await room.ann.hero(saved=1)).private
    card = await room.ann("check", ability="wit", dice=[6])
    await room.refused(room.ben.click(card, "Burn"), "not your hero")
    await room.ann.click(card, "Burn", dice=[1])
    assert "Success by 3" in card.public
    secret = await room.ann("check", ability="wit", secret=True, dice=[6])
    assert ("Failure" in secret.text, "Failure" in secret.public) == (True, False)
    assert b"grunt-hero" in await (await room.ann("hero export")).file()
    assert "Rite" in (await room.ann.confirm("berserk rite")).public
    assert set(callbacks(room)) == {5, 6}
    assert (await room.ann("hero edit")).result.modal


@pytest.mark.usefixtures("slow")
async def test_a_deferred_call_is_a_new_message_so_that_it_pings(room):
    await room.ann.hero()
    call = await room.gm("gm call", ability="wit")
    assert call.result.response is None
    assert room.sent()[-1]["allowed_mentions"]["users"] == [room.ann.id]


@pytest.mark.usefixtures("slow")
async def test_the_outcome_is_posted_though_its_question_was_dismissed(room):
    await room.ann.hero()
    asked = await room.ann("berserk rite")
    room.env.inject_error("PATCH", "/webhooks/*", status=404, code=10008)
    assert "Rite · Private Ed" in (await room.ann.click(asked, "Confirm")).public


async def test_the_rate_limit_is_per_user_and_lifts(room):
    clock = [0.0]
    room.env.bot.traffic = Traffic(clock=lambda: clock[0], defer_after=60)
    for _ in range(30):
        assert (await room.ann("help")).title == "GRUNT"
    clock[0] = 9.9
    await room.refused(room.ann("roll", dice="d6"), "30 commands in 10 seconds")
    await room.ben("roll", dice="d6", faces=[1])
    clock[0] = 10
    await room.ann("roll", dice="d6", faces=[1])


async def test_a_fault_in_the_bot_is_logged_under_the_reference_that_the_user_sees(room, caplog):
    await room.ann.hero()
    # With no die scripted, the dice raise in the middle of the use case.
    seen = await room.refused(room.ann("check", ability="wit"), "Something went wrong")
    [record] = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert record.getMessage().split()[-1] in seen.text
    assert record.exc_info
    caplog.clear()


@pytest.mark.parametrize("custom_id", ["teleport:1", "burn", "burn:x"])
async def test_a_control_that_this_release_does_not_know(room, custom_id):
    await room.refused(use(room.ann, custom_id), "older version")


async def test_the_command_tree_fits_discord_and_explains_itself(room):
    await room.restart()  # which syncs in earnest
    [synced] = [request.json for request in room.env.http_requests if request.method == "PUT"]

    def size(node):
        assert 0 < len(node["name"]) <= 32
        parts = node.get("options", []) + node.get("choices", [])
        assert len(parts) <= 25
        if "value" not in node:
            assert 8 <= len(node["description"]) <= 100, node["name"]
            assert not node["description"].endswith("…"), node["name"]
        own = len(node["name"]) + len(node.get("description", "")) + len(node.get("value", ""))
        return own + sum(map(size, parts))

    assert 0 < len(synced) <= 100
    for command in synced:
        assert size(command) <= 8000
        contexts = [0, 1] if command["name"] in ("roll", "rules", "help") else [0]
        assert (command["contexts"], command["integration_types"]) == (contexts, [0])


async def test_each_opening_of_a_form_has_an_id_of_its_own(room):
    await room.ann.hero()
    first, second = [await room.ann("hero paste") for _ in range(2)]
    ids = [seen.result.modal["custom_id"] for seen in (first, second)]
    assert ids[0] != ids[1]
    assert [each.partition("#")[0] for each in ids] == ["paste.form", "paste.form"]


@pytest.mark.parametrize("hours", [1, -1])
async def test_a_wrong_clock_defers_commands_and_refuses_none(room, hours):
    await room.ann.hero()
    wrong = discord.utils.utcnow() + timedelta(hours=hours)
    with patch("discord.utils.utcnow", return_value=wrong):
        assert "Success" in (await room.ann("check", ability="wit", dice=[1])).public
        assert (await room.ann("hero edit")).result.modal
    assert callbacks(room) == [4, 5, 9]


async def test_behind_a_long_queue_a_command_is_played_only_once_acknowledged(room):
    room.env.bot.traffic.in_flight.update(range(LONG_QUEUE))
    await room.ann("roll", dice="d6", faces=[1])
    assert callbacks(room) == [5]
    before = await room.dump()
    room.spare_dice.faces.append(1)
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    assert not (await room.ann.actor.slash(room.channel, "roll", dice="d6")).acknowledged
    assert await room.dump() == before


async def test_every_control_has_a_handler(room):
    assert set(room.env.bot.router.handlers) == set(CONTROL_IDS.values())


def test_two_controls_cannot_share_a_prefix():
    with pytest.raises(TypeError, match="BurnButton has the prefix"):

        class Another(ControlId, prefix="burn"):
            pass
