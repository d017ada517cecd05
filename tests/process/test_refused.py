"""What Discord refuses, and where it brings a command from. One real process serves them all."""

import sqlite3
from contextlib import closing
from itertools import count

import pytest
import pytest_asyncio

from tests.pictures import picture
from tests.process.forked import BotProcess
from tools.loopback import payloads
from tools.loopback.process import until
from tools.loopback.standin import GUILD, PLAYER, StandIn

pytestmark = pytest.mark.asyncio(loop_scope="module")

GUILDS = [GUILD + (n << 22) for n in range(20)]
NEVER_ADDED = GUILD + (99 << 22)
OTHER = PLAYER + 1
# At this age a command is deferred at once.
OLD = 1.5
_unused = count()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord():
    async with StandIn(GUILDS) as stand_in:
        yield stand_in


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("bot")


@pytest_asyncio.fixture(scope="module", loop_scope="module", autouse=True)
async def bot(discord, folder):
    async with BotProcess(discord, folder) as process:
        yield process
    assert "Traceback" not in process.log


@pytest.fixture
def stored(folder):
    def rows():
        with closing(sqlite3.connect(":memory:")) as copy:
            with closing(sqlite3.connect(folder / "data/grunt.db")) as db:
                db.backup(copy)
            # Housekeeping notes this some seconds after the start, in the middle of any test.
            copy.execute("UPDATE guilds SET has_bot_user = 1")
            return list(copy.iterdump())

    return rows


@pytest_asyncio.fixture(loop_scope="module")
async def guild(discord):
    """A server of the test's own, where the player has a hero."""
    guild = GUILDS[next(_unused)]
    await discord.ask(discord.command("hero pregen", {"template": "Eteus"}, guild=guild))
    return guild


async def test_nothing_is_played_in_a_thread_that_is_locked_and_archived(
    bot, discord, guild, stored
):
    again = await discord.ask(discord.command("roll", {"dice": "d6"}, guild=guild))
    thread = payloads.thread(guild + 2, guild + 1, locked=True, archived=True)
    before, missed = stored(), bot.log.count("Thread is locked")
    for exchange in (
        discord.command("damage", {"amount": 5, "target": "Eteus"}, guild=guild, thread=thread),
        discord.command("check", {"ability": "wit"}, guild=guild, thread=thread, age=OLD),
        discord.click(again.control("Roll again"), guild=guild, thread=thread),
    ):
        await discord.send(exchange)
    await until(lambda: bot.log.count("Thread is locked") == missed + 3)
    assert stored() == before


@pytest.mark.parametrize("state", ["locked", "archived"])
async def test_a_thread_that_is_only_locked_or_only_archived_is_played_in(discord, guild, state):
    thread = payloads.thread(guild + 2, guild + 1, **{state: True})
    roll = await discord.ask(discord.command("roll", {"dice": "d6"}, guild=guild, thread=thread))
    assert "#2" in roll.text


@pytest.mark.parametrize("clicker", [PLAYER, OTHER], ids=["the installer", "another"])
async def test_a_server_with_only_a_users_install_stores_nothing(discord, stored, clicker):
    before, where = stored(), {"guild": NEVER_ADDED, "installed_by": PLAYER}
    roll = await discord.ask(discord.command("roll", {"dice": "3#d1 # for luck"}, **where))
    again = await discord.ask(discord.click(roll.control("Roll again"), user=clicker, **where))
    assert "Totals 1, 1, 1" in again.text
    hero = await discord.ask(discord.click("pregen:Eteus", user=clicker, **where))
    assert "needs a server" in hero.text
    assert stored() == before


@pytest.mark.parametrize("age", [0, OLD], ids=["at once", "deferred"])
@pytest.mark.parametrize("command", ["hero export", "table export"])
async def test_the_user_is_told_of_an_upload_that_gets_413(discord, guild, command, age):
    export = discord.command(command, guild=guild, gm=True, age=age)
    export.true_size_limit = 10
    assert "too large" in (await discord.ask(export, 10)).text
    assert not export.file


async def test_an_attachment_that_has_expired_is_asked_for_again(
    discord, guild, stored, monkeypatch
):
    export = await discord.ask(discord.command("table export", guild=guild, gm=True))
    empty = {"guild": GUILDS[next(_unused)], "gm": True}
    table = {"file": discord.upload("table.json.gz", export.file)}
    question = await discord.ask(discord.command("table import", table, **empty))
    monkeypatch.setattr(discord, "uploads_expired", True)
    before = stored()
    for exchange in (
        discord.click(question.control("Confirm"), **empty),
        discord.command("hero portrait", {"file": discord.upload("a.png", picture())}, guild=guild),
        discord.command("hero import", {"file": discord.upload("a.txt", b"Ulf")}, guild=guild),
    ):
        assert "upload it again" in (await discord.ask(exchange)).text
    assert stored() == before


async def test_mentions_in_users_text_are_readable_and_ping_nobody(discord, guild):
    def ask(command, options, **who):
        return discord.ask(discord.command(command, options, guild=guild, **who))

    words = f"<@{PLAYER}> <@&{guild}> <#{guild + 1}>"
    hero = await ask("hero pregen", {"template": "Eteus", "name": f"<@{PLAYER}>"}, user=OTHER)
    note = await ask("gm note", {"text": words}, gm=True)
    refusal = await ask("sheet", {"character": f"<@&{guild}> @here"})
    call = await ask("gm call", {"ability": "wit", "players": f"<@{OTHER}>"}, gm=True)
    assert "@user @everyone \\\\#table" in note.text.replace("\u200b", "")
    assert [each.pinged for each in (hero, note, refusal)] == [set()] * 3
    assert call.pinged == {f"<@{OTHER}>"}


async def test_a_click_may_ask_though_its_message_comes_with_no_components(discord):
    mine = await discord.ask(discord.command("privacy erase", user=OTHER, gm=True))
    click = discord.click(mine.control("Erase the whole server…"), user=OTHER, gm=True)
    assert "components" not in click.payload["message"]
    assert (await discord.ask(click, 10)).control("Confirm")
