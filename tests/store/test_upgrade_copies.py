"""The copy that is kept of a SQLite database before it is upgraded."""

import asyncio
import os
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.engines import CannotOpen
from bot.store.migrate import migrate
from bot.store.sqlite.copies import restore
from tests.process.forked import BotProcess
from tests.store.databases import full_disk, install_release
from tests.stored import FIRST_RELEASE
from tools.loopback.process import until
from tools.loopback.standin import StandIn


@pytest.fixture
async def old(sqlite_url):
    await install_release(sqlite_url, FIRST_RELEASE)
    return sqlite_url


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def names(folder):
    return sorted(file.name for file in folder.iterdir())


async def test_the_copy_is_announced_and_is_the_way_back(old, tmp_path, caplog):
    Path(old.database).chmod(0o600)
    before, kept = contents(old.database), tmp_path / "grunt.db.before-upgrade-1"
    await migrate(old)
    await migrate(old)
    assert names(tmp_path) == ["grunt.db", kept.name]
    assert str(kept) in caplog.text
    assert kept.stat().st_mode & 0o777 == 0o600
    assert contents(old.database) != before
    restore(old, kept)
    assert contents(old.database) == before
    await migrate(old)
    assert contents(kept) == contents(tmp_path / "grunt.db.before-upgrade-2") == before


async def test_a_new_database_needs_no_copy(sqlite_url, tmp_path):
    await migrate(sqlite_url)
    assert names(tmp_path) == ["grunt.db"]


async def test_without_room_for_the_copy_nothing_is_upgraded(old, tmp_path):
    before = contents(old.database)
    with full_disk(), pytest.raises(CannotOpen, match="make room"):
        await migrate(old)
    assert (names(tmp_path), contents(old.database)) == (["grunt.db"], before)


async def test_a_database_is_not_upgraded_under_a_running_bot(old):
    with closing(sqlite3.connect(old.database)) as running:
        before = list(running.iterdump())
        with pytest.raises(CannotOpen, match="in use: stop the bot"):
            await migrate(old)
        assert list(running.iterdump()) == before


@pytest.mark.usefixtures("migrated_sqlite_url")
async def test_the_bot_deletes_its_own_copies_after_14_days(tmp_path):
    ages = {"before-upgrade-1": 14.1, "before-upgrade-2": 13.9, "before-upgrade-1.mine": 99}
    for suffix, days in ages.items():
        (tmp_path / f"grunt.db.{suffix}").touch()
        os.utime(tmp_path / f"grunt.db.{suffix}", (time.time() - days * 24 * 3600,) * 2)
    async with (
        StandIn() as discord,
        BotProcess(discord, tmp_path, DATABASE_URL="sqlite:///grunt.db") as bot,
    ):
        await until(lambda: "Deleted" in bot.log, 5)
        assert await bot.stop() == 0
    assert names(tmp_path) == [
        "grunt.db",
        "grunt.db.before-upgrade-1.mine",
        "grunt.db.before-upgrade-2",
    ]


KILLED_IN_MID_UPGRADE = """
import asyncio, os, sys
from sqlalchemy import make_url
from bot.store import migrate
migrate.upgrade = lambda connection: os._exit(9)
asyncio.run(migrate.migrate(make_url(sys.argv[1])))
"""


async def test_an_upgrade_that_is_killed_three_times_keeps_one_copy(old, tmp_path):
    before = contents(old.database)
    for _ in range(3):
        command = sys.executable, "-c", KILLED_IN_MID_UPGRADE, str(old)
        assert await (await asyncio.create_subprocess_exec(*command)).wait() == 9
    await migrate(old)
    assert names(tmp_path) == ["grunt.db", "grunt.db.before-upgrade-1"]
    assert contents(tmp_path / "grunt.db.before-upgrade-1") == before
