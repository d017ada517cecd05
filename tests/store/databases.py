"""Filling and reading a database that no bot has open."""

import resource
import sqlite3
from contextlib import closing, contextmanager
from importlib import resources

from alembic import command
from alembic.config import Config
from sqlalchemy import JSON, MetaData, create_engine, func, select, text

from bot.store.database import Database
from bot.store.engines import is_sqlite
from tests.stored import FIRST_RELEASE, dump

RELEASES = sorted(FIRST_RELEASE.parent.iterdir())


async def write_at(url, work):
    database = Database(url)
    try:
        return await database.write(0, work)
    finally:
        await database.close()


async def dump_at(url):
    database = Database(url)
    try:
        return await dump(database)
    finally:
        await database.close()


async def install_release(url, release):
    """Fills an empty database with what that release stored."""
    script = (release / "database.sql").read_text("utf-8")
    if is_sqlite(url):
        with closing(sqlite3.connect(url.database)) as database:
            database.executescript(f"PRAGMA synchronous=OFF; {script} PRAGMA journal_mode=WAL;")
        return
    # The fixture is SQLite's, so its rows are put into that release's tables on PostgreSQL.
    source = create_engine("sqlite://")
    with source.connect() as released:
        released.connection.executescript(script)
        await write_at(url, lambda connection: _fill(connection, released))
    source.dispose()


def _fill(connection, released):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resources.files("migrations")))
    command.upgrade(config, released.scalar(text("SELECT version_num FROM alembic_version")))
    tables = MetaData()
    tables.reflect(released, only=lambda name, _: name != "alembic_version")
    for table in tables.sorted_tables:
        for column in table.c:
            if isinstance(column.type, JSON):
                column.type.none_as_null = True
        if rows := released.execute(table.select()).mappings().all():
            connection.execute(table.insert(), rows)
            if "id" in table.c:
                sequence = func.pg_get_serial_sequence(table.name, "id")
                connection.execute(select(func.setval(sequence, max(row["id"] for row in rows))))


@contextmanager
def full_disk():
    """No file can grow past 40 KB, which is less than any database of the bot's."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
