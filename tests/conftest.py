import gc
import os
import shutil
import uuid
from contextlib import asynccontextmanager
from functools import lru_cache
from unittest.mock import patch

import pytest
import pytest_asyncio
from hypothesis import settings
from sqlalchemy import event, text

from bot.play.workshop import worker
from bot.store.database import Database
from bot.store.engines import async_engine, database_url, sqlite_writer
from bot.store.migrate import migrate
from tests.snapshots import Wording

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("quick")
pytest.register_assert_rewrite("tests.room", "tests.person", "tests.all_controls")

POSTGRES = os.environ.get("GRUNT_TEST_POSTGRES")


def pytest_configure():
    # simcord leaves much garbage, which is quickest to collect while it is young.
    gc.set_threshold(5_000, 100, 100)
    worker.PLAYS = 50  # for each party, where /episode test runs on simcord


def pytest_collection_modifyitems(items):
    # Each worker that takes any of these pays a slow set-up. The head of the queue goes to one.
    items.sort(key=lambda item: {"process", "test_who_may.py"}.isdisjoint(item.path.parts[-2:]))
    if not POSTGRES:
        items[:] = [item for item in items if "postgres_url" not in item.fixturenames]


def pytest_collection_finish():
    # Else the garbage collector walks all that was imported, again and again.
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    if not POSTGRES:
        terminalreporter.write_line(
            "SQLite only: set GRUNT_TEST_POSTGRES to a server's URL to test on PostgreSQL too."
        )


@asynccontextmanager
async def new_postgres_database(template="template1"):
    name = f"grunt_test_{uuid.uuid4().hex}"
    engine = async_engine(database_url(POSTGRES), migrating=True)
    async with engine.connect() as connection:
        await connection.execution_options(isolation_level="AUTOCOMMIT")
        await connection.execute(text(f"CREATE DATABASE {name} TEMPLATE {template}"))
        yield database_url(POSTGRES).set(database=name)
        await connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    await engine.dispose()


@pytest.fixture
async def postgres_url():
    """An empty database."""
    async with new_postgres_database() as url:
        yield url


@pytest.fixture
def sqlite_url(tmp_path):
    """Where an empty database may go."""
    return database_url(f"sqlite:///{tmp_path}/grunt.db")


# Migrating is slow, so each worker does it once, and each test gets a copy.
@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def postgres_template():
    if not POSTGRES:
        pytest.skip("needs GRUNT_TEST_POSTGRES")
    async with new_postgres_database() as url:
        await migrate(url)
        yield url.database


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "grunt.db"
    await migrate(database_url(f"sqlite:///{path}"))
    return path


@pytest.fixture
async def migrated_postgres_url(postgres_template):
    async with new_postgres_database(postgres_template) as url:
        yield url


@pytest.fixture
def migrated_sqlite_url(sqlite_template, sqlite_url):
    shutil.copy(sqlite_template, sqlite_url.database)
    return sqlite_url


@pytest.fixture
def usual_sqlite_url(sqlite_template):
    """A new file, always at the same path, so that `database` can use its engines again."""
    folder = sqlite_template.with_name("current")
    folder.mkdir()
    yield database_url(f"sqlite:///{shutil.copy(sqlite_template, folder)}")
    shutil.rmtree(folder)


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
def url(request):
    """A database with its tables and no rows, of each kind in turn."""
    is_sqlite = request.param == "sqlite"
    return request.getfixturevalue("usual_sqlite_url" if is_sqlite else "migrated_postgres_url")


# A closed engine holds no connection, but keeps its compiled SQL, which is slow to make.
_kept_reader = lru_cache(2)(async_engine)


@lru_cache(1)
def _kept_writer(url):
    engine = sqlite_writer(url)
    # Only a power cut could tell the difference. The tests of processes do sync.
    event.listen(engine, "connect", lambda opened, _: opened.execute("PRAGMA synchronous=OFF"))
    return engine


@pytest.fixture
async def database(url):
    with (
        patch("bot.store.database.async_engine", _kept_reader),
        patch("bot.store.sqlite.writer.sqlite_writer", _kept_writer),
    ):
        database = Database(url)
    yield database
    await database.close()


@pytest.fixture
async def room(database, caplog):
    """The bot on simcord. A test fails if anything was logged as an error."""
    from tests.room import logged_errors, open_room

    async with open_room(database) as room:
        yield room
    assert logged_errors(caplog.get_records("call")) == []


@pytest.fixture
def snapshot(snapshot):
    return snapshot.use_extension(Wording)


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
def empty_url(request):
    return request.getfixturevalue(f"{request.param}_url")
