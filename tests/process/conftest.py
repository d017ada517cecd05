import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.process.forked import BotProcess
from tools.loopback.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
async def bot(discord, tmp_path, sqlite_template):
    """`grunt-bot run`, on its default database, which is migrated already."""
    (tmp_path / "data").mkdir()
    shutil.copy(sqlite_template, tmp_path / "data")
    async with BotProcess(discord, tmp_path, LOG_LEVEL="debug") as process:
        yield process
    assert "Traceback" not in process.log
    assert "token" not in process.log.replace("using static token", "")


@pytest.fixture
def sql(tmp_path):
    def run(statement, path="data/grunt.db"):
        with closing(sqlite3.connect(tmp_path / path, timeout=30)) as db, db:
            return db.execute(statement).fetchall()

    return run
