"""A real `grunt-bot run`, and what can happen to it and to its database."""

import asyncio
import re
import resource
import signal
import sqlite3
from contextlib import closing

from tests.process.forked import BotProcess
from tests.stored import FIRST_RELEASE
from tests.write_fixtures import GM_ROLE, SERVER
from tools.loopback.process import until
from tools.loopback.standin import GUILD, PLAYER


async def take(discord, template):
    await discord.ask(discord.command("hero pregen", {"template": template}))


async def burst(discord, size):
    """Each from a GM of its own, to stay under the rate limit, and each worth one wound."""
    blow = {"amount": 1, "target": "Eteus"}
    check = {"ability": "knit", "character": "Eteus"}
    commands = [("damage", blow), ("check", check)] * (size // 2)
    return [
        await discord.send(discord.command(*command, user=PLAYER + n, gm=True))
        for n, command in enumerate(commands)
    ]


async def until_answered(exchanges, count):
    """Any of them will do: on a slow machine, a given one may expire and never be answered."""
    await until(lambda: sum(exchange.answered.is_set() for exchange in exchanges) >= count)


def shown(exchanges):
    return {int(e.payload["id"]): e.text for e in exchanges if re.search(r"#\d+", e.text)}


def assert_whole(sql, path="data/grunt.db"):
    assert sql("PRAGMA integrity_check", path) == [("ok",)]
    [(entries, last, blows)] = sql(
        "SELECT count(*), max(number), sum(kind = 'damage') FROM entries", path
    )
    assert sql("SELECT last_entry FROM guilds", path) == [(entries,)] == [(last,)]
    assert sql("SELECT count(*) FROM touches", path) == [(entries,)]
    assert sql("SELECT json_extract(sheet, '$.wounds') FROM characters", path) == [(blows,)]


async def test_blessings_won_in_one_process_are_there_in_the_next(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        assert "discord.com/oauth2/authorize?client_id=" in bot.log
        await take(discord, "Alexander in India")
        # The dice are real. Each try has about 1 chance in 7.
        for n in range(400):
            options = {"ability": "kit", "character": "Alexander"}
            card = await discord.ask(discord.command("check", options, user=PLAYER + n, gm=True))
            if won := re.search(r"HP 15/15 · (\d+ blessings?)", card.text):
                break
        assert "Hubris!" in card.text
        assert await bot.stop() == 0
    async with BotProcess(discord, tmp_path):
        assert f"**{won[1]}**" in (await discord.ask(discord.command("sheet"))).text
    assert discord.syncs == 2


async def test_kill_9_in_a_burst_loses_nothing_shown_and_applies_nothing_by_half(
    discord, tmp_path, sql
):
    cut_short = 0
    for answered in (1, 20, 60, 100):
        async with BotProcess(discord, tmp_path) as bot:
            if answered == 1:
                await take(discord, "Eteus")
            exchanges = await burst(discord, 400)
            await until_answered(exchanges, answered)
            await bot.stop(signal.SIGKILL)
        numbers = dict(sql("SELECT interaction_id, number FROM entries"))
        assert shown(exchanges)
        for interaction, text in shown(exchanges).items():
            assert f'#{numbers[interaction]}"' in text
        assert_whole(sql)
        cut_short += len(shown(exchanges)) < 400
    assert cut_short


async def test_sigterm_finishes_the_commands_in_flight_and_exits_0(bot, discord, tmp_path, sql):
    await take(discord, "Eteus")
    with closing(sqlite3.connect(tmp_path / "data/grunt.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        exchanges = await burst(discord, 20)
        await discord.ask(discord.command("help"))  # by now the bot has them all
        stopping = asyncio.create_task(bot.stop())
        await until(lambda: "Stopping, with" in bot.log)
        assert "restarting" in (await discord.ask(discord.command("roll", {"dice": "d6"}))).text
    assert await stopping == 0
    assert len(shown(exchanges)) == 20
    assert sql("SELECT count(*) FROM entries") == [(21,)]


async def test_a_locked_database(bot, discord, tmp_path, sql):
    with closing(sqlite3.connect(tmp_path / "data/grunt.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = await discord.ask(discord.command("roll", {"dice": "d6"}))
        await until(lambda: "nothing was rolled" in refused.text)
        assert refused.messages[-1]["flags"] == 64
    assert "#1" in (await discord.ask(discord.command("roll", {"dice": "d6"}))).text
    assert sql("SELECT count(*) FROM entries") == [(1,)]
    assert "database is locked" in bot.log


async def test_a_full_disk(bot, discord, tmp_path, sql):
    await take(discord, "Eteus")
    room_left = (tmp_path / "data/grunt.db-wal").stat().st_size + 100_000
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room_left, resource.RLIM_INFINITY))
    exchanges = await burst(discord, 40)
    await until(lambda: all(re.search(r"#\d|nothing was rolled", e.text) for e in exchanges))
    assert 0 < len(shown(exchanges)) < 40
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    card = await discord.ask(discord.command("check", {"ability": "knit"}))
    assert f"#{len(shown(exchanges)) + 2}" in card.text
    assert_whole(sql)


async def test_a_backup_under_load_is_a_database_that_the_bot_starts_from(
    bot, discord, tmp_path, sql
):
    await take(discord, "Eteus")
    await discord.ask(discord.command("damage", {"amount": 1, "target": "Eteus"}))
    backup = await BotProcess(discord, tmp_path).spawn("backup", "copies/monday.db")
    finished = asyncio.create_task(backup.exit_code())
    for n in range(1, 20_000):
        blow = discord.command("damage", {"amount": 1, "target": "Eteus"}, user=PLAYER + n, gm=True)
        await discord.ask(blow)
        if finished.done():
            break
    assert await finished == 0, backup.log
    assert_whole(sql, "copies/monday.db")
    await bot.stop()
    [(entries,)] = sql("SELECT count(*) FROM entries", "copies/monday.db")
    async with BotProcess(discord, tmp_path, DATABASE_URL="sqlite:///copies/monday.db"):
        card = await discord.ask(discord.command("check", {"ability": "knit"}))
        assert f"HP {13 - (entries - 1)}/13" in card.text
        assert f"#{entries + 1}" in card.text


async def test_a_form_opens_while_the_database_is_locked(bot, discord, tmp_path):
    await take(discord, "Eteus")
    with closing(sqlite3.connect(tmp_path / "data/grunt.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Edit the sheet" in (await discord.ask(discord.command("hero edit"))).text
    assert "unavailable" not in bot.log


async def test_a_database_of_the_first_release_is_migrated_at_the_start_and_can_be_copied(
    discord, tmp_path, sql
):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/grunt.db")) as db:
        released = (FIRST_RELEASE / "database.sql").read_text("utf-8")
        db.executescript(released.replace(str(SERVER), str(GUILD)))
    [(entries,)] = sql("SELECT count(*) FROM entries")
    async with BotProcess(discord, tmp_path) as bot:
        check = discord.command("check", {"ability": "wit", "character": "Fighter"}, gm=True)
        check.payload["member"]["roles"] = [str(GM_ROLE)]
        assert f"#{entries + 1}" in (await discord.ask(check)).text
        await bot.stop()

    for code, words in ((0, "Verifying: 100%"), (78, "not empty")):
        copying = await BotProcess(discord, tmp_path).spawn("copy", "sqlite:///copy.db")
        assert (await copying.exit_code(), words in copying.log) == (code, True)
    assert sql("SELECT * FROM entries", "copy.db") == sql("SELECT * FROM entries")
