"""Starting wrongly gives one clear line."""

import pytest

from tests.process.forked import BotProcess
from tools.loopback.standin import TOKEN

CLOSED_PORT = "postgresql://grunt:hunter2@127.0.0.1:1/grunt"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "There is no DISCORD_TOKEN: make an application"),
        ({"DISCORD_TOKEN": "hunter2"}, "Discord rejected DISCORD_TOKEN"),
        ({"DATABASE_URL": "hunter2"}, "not a database URL"),
        ({"DATABASE_URL": "mysql://grunt:hunter2@localhost/grunt"}, "SQLite or PostgreSQL"),
        ({"DATABASE_URL": "sqlite://"}, "must name a file"),
        ({"DATABASE_URL": "postgresql://grunt:a@hunter2@127.0.0.1:1/grunt"}, "%40"),
        ({"DATABASE_URL": CLOSED_PORT}, "Cannot open the database grunt on 127.0.0.1"),
        ({"DATABASE_URL": "sqlite:////proc/grunt.db"}, "that the bot may write there"),
        ({"DATABASE_URL": "sqlite:///a-file/grunt.db"}, "that the bot may write there"),
        ({"DATABASE_URL": "sqlite:///."}, "unable to open database file"),
        ({"DATABASE_URL": "sqlite:///a-file"}, "file is not a database"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "0"}, "SHARD_IDS needs PostgreSQL"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1, 2", "DATABASE_URL": CLOSED_PORT}, "from 0 to 1"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL"),
        ({"CONTACT_URL": "example.org"}, "CONTACT_URL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_setting(discord, tmp_path, settings, words):
    (tmp_path / "a-file").write_text("no database, and no folder")
    bot = await BotProcess(discord, tmp_path, **settings).spawn()
    assert await bot.exit_code() == 78
    [line] = [line for line in bot.log.splitlines() if "logging in" not in line]
    assert words in line
    assert "hunter2" not in bot.log
    assert TOKEN not in bot.log


async def test_the_token_may_come_from_a_dot_env_as_notepad_saves_it(discord, tmp_path):
    (tmp_path / ".env").write_bytes(f'\ufeffDISCORD_TOKEN="{TOKEN}"\r\nOTHER=1\r\n'.encode())
    async with BotProcess(discord, tmp_path, DISCORD_TOKEN="") as bot:
        assert await bot.stop() == 0


async def test_a_backup_never_overwrites_and_never_copies_nothing(discord, tmp_path, sql):
    async def backup():
        process = await BotProcess(discord, tmp_path).spawn("backup", "copy.db")
        return await process.exit_code(), process.log

    assert await backup() == (78, "There is no database at data/grunt.db: check DATABASE_URL.\n")
    (tmp_path / "data").mkdir()
    sql("CREATE TABLE anything (id)")
    (tmp_path / "copy.db").write_text("precious")
    assert "exists already" in (await backup())[1]
    assert (tmp_path / "copy.db").read_text() == "precious"


async def test_a_rejected_list_of_commands_is_named(discord, tmp_path):
    discord.rejects_commands = True
    bot = await BotProcess(discord, tmp_path).spawn()
    assert await bot.exit_code() == 78
    assert "rejected the list of commands" in bot.log


async def test_help_and_privacy_link_to_the_hosts_pages(discord, tmp_path):
    pages = {"CONTACT_URL": "https://example.org/a_(b)", "PRIVACY_URL": "https://example.org/p"}
    async with BotProcess(discord, tmp_path, **pages):
        for command in ("help", "privacy show"):
            text = (await discord.ask(discord.command(command))).text
            assert "[Report a problem](https://example.org/a_%28b%29)" in text
            assert "[Privacy policy](https://example.org/p)" in text
