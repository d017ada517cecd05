import logging
import os
import uuid

import pytest
from hypothesis import settings
from sqlalchemy import text

from bot.store.database import Database
from bot.store.engines import async_engine, database_url
from bot.store.migrate import migrate

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("quick")
pytest.register_assert_rewrite("tests.room")


@pytest.fixture
async def postgres_url():
    server = os.environ.get("GRUNT_TEST_POSTGRES")
    if not server:
        pytest.skip("no PostgreSQL: set GRUNT_TEST_POSTGRES to a server's URL, as .ci/run does")
    name = f"grunt_test_{uuid.uuid4().hex}"
    engine = async_engine(database_url(server), migrating=True)
    async with engine.connect() as connection:
        await connection.execution_options(isolation_level="AUTOCOMMIT")
        await connection.execute(text(f"CREATE DATABASE {name}"))
        yield database_url(server).set(database=name)
        await connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    await engine.dispose()


@pytest.fixture
def sqlite_url(tmp_path):
    return database_url(f"sqlite:///{tmp_path}/grunt.db")


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    """An empty database, of each kind in turn."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def database(url):
    await migrate(url)
    database = Database(url)
    yield database
    await database.close()


@pytest.fixture
async def room(database, caplog):
    """The bot on simcord. A test fails if anything was logged as an error."""
    from tests.room import open_room

    async with open_room(database) as room:
        yield room
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
