"""Opening SQLite and PostgreSQL in the way that loses nothing."""

import re
from pathlib import Path
from typing import Any

import orjson
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

# How long one statement waits for another program's lock. `Database` tries again.
_LOCK_TRY_MS = 40
_MIGRATION_WAIT_MS = 3000

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
}
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # on macOS a plain fsync leaves the data in the drive's cache
    "secure_delete=ON",
)
_OPTIONS: dict[str, Any] = {
    "json_serializer": lambda value: orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS).decode(),
    "json_deserializer": orjson.loads,
    # Users' words stay out of logged errors.
    "hide_parameters": True,
}


class CannotOpen(Exception):
    """One line for the operator. It never holds the database's password."""


def database_url(text: str, name: str = "DATABASE_URL") -> URL:
    example = "such as sqlite:///data/grunt.db or postgresql://user:password@host/grunt"
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise CannotOpen(f"{name} is not a database URL: set it to one {example}.") from None
    if url.get_backend_name() not in _DRIVERS:
        raise CannotOpen(f"{name} must name SQLite or PostgreSQL, {example}.")
    url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    if is_sqlite(url) and (url.host or url.database in (None, "", ":memory:")):
        raise CannotOpen(f"{name} must name a file for SQLite, {example}.")
    if not is_sqlite(url) and re.search(r"://[^:/]*:[^@]*@.*@", text):
        raise CannotOpen(f"{name} has an @ in its password: write that one as %40.")
    return url


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def sqlite_path(url: URL) -> Path:
    return Path(url.database or "")


def async_engine(url: URL, *, migrating: bool = False) -> AsyncEngine:
    if is_sqlite(url):
        engine = create_async_engine(url, max_overflow=0, **_OPTIONS)
        _configure_sqlite(engine.sync_engine, migrating=migrating)
        begin = "BEGIN IMMEDIATE" if migrating else "BEGIN"
        event.listen(engine.sync_engine, "begin", lambda opened: opened.exec_driver_sql(begin))
        return engine
    return _postgres_engine(url, migrating=migrating)


def _postgres_engine(url: URL, *, migrating: bool) -> AsyncEngine:
    """It keeps nothing in a session, since a pooler may give each transaction another one."""
    # Some hosts add `pgbouncer` to their URLs. All other parameters are libpq's to read.
    url = url.set(query={"connect_timeout": "10", **url.query, "client_encoding": "utf8"})
    url = url.difference_update_query(["pgbouncer"])
    try:
        engine = create_async_engine(
            url, pool_pre_ping=True, connect_args={"prepare_threshold": None}, **_OPTIONS
        )
    except ModuleNotFoundError:
        raise CannotOpen(
            "PostgreSQL needs the postgres extra: run pip install '.[postgres]' in the checkout."
        ) from None
    if not migrating:
        wait = f"SET LOCAL lock_timeout = {_LOCK_TRY_MS}"
        event.listen(engine.sync_engine, "begin", lambda opened: opened.exec_driver_sql(wait))
    return engine


def sqlite_writer(url: URL) -> Engine:
    """The writer's engine. The caller sends BEGIN IMMEDIATE, since a listener would be slow."""
    engine = create_engine(url.set(drivername="sqlite"), pool_size=1, max_overflow=0, **_OPTIONS)
    _configure_sqlite(engine, migrating=False)
    return engine


def _configure_sqlite(engine: Engine, *, migrating: bool) -> None:
    wait_ms, foreign_keys = _LOCK_TRY_MS, "ON"
    if migrating:
        # Rebuilding a table with foreign keys on would trip over its children.
        wait_ms, foreign_keys = _MIGRATION_WAIT_MS, "OFF"

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        # Left alone, the driver begins at the first write, too late to guard what was read.
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in (f"busy_timeout={wait_ms}", *_PRAGMAS, f"foreign_keys={foreign_keys}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()
