"""`grunt-bot copy`: a whole database into an empty one, of either kind, in one transaction.

The source is only read. If it is from an older release, it is the copy that is upgraded.
"""

import asyncio
import hashlib
import json
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import (
    JSON,
    URL,
    Connection,
    MetaData,
    Table,
    event,
    func,
    insert,
    inspect,
    literal,
    select,
    table,
    text,
)
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from tqdm import tqdm

from bot.store.engines import CannotOpen, async_engine, is_sqlite, sqlite_path
from bot.store.migrate import reason_for, upgrade, version_of
from bot.store.schema import metadata
from bot.store.sqlite.checks import beside, check_wal, require_unused

_AT_ONCE = 2000
_COUNTING = {
    each.name for each in metadata.sorted_tables if each.kwargs.get("sqlite_autoincrement")
}
_OTHER_SESSIONS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
    "AND usename = current_user AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
)


async def copy(source: URL, target: URL) -> int:
    """Copy and verify every row, and return how many there were."""
    reader, writer = _reading_engine(source), async_engine(target, migrating=True)
    try:
        await _require_stopped(source, reader)
        async with reader.begin() as reading:
            version = await reading.run_sync(version_of)
            if version is None:
                raise CannotOpen("The source is not a database of grunt-bot: check DATABASE_URL.")
            target_file: AbstractContextManager[None] = nullcontext()
            if is_sqlite(target):
                target_file = _new_file(sqlite_path(target))
            with target_file:
                async with writer.begin() as writing:
                    await writing.run_sync(_make_tables, version)
                    rows = await _copy_rows(reading, writing)
                    await writing.run_sync(upgrade)
        return rows
    except CannotOpen:
        raise
    except Exception as error:  # noqa: BLE001 - each driver has errors of its own
        raise CannotOpen(
            f"The copy failed ({reason_for(error)}), and the target holds none of it: "
            "check both URLs, and that the bot may write to the target."
        ) from None
    finally:
        await reader.dispose()
        await writer.dispose()


def _reading_engine(url: URL) -> AsyncEngine:
    if not is_sqlite(url):
        return async_engine(url, migrating=True).execution_options(
            isolation_level="REPEATABLE READ"
        )
    # Not the bot's own engine, whose settings are written into the file.
    engine = create_async_engine(url)
    event.listen(engine.sync_engine, "begin", lambda opened: opened.exec_driver_sql("BEGIN"))
    return engine


async def _require_stopped(url: URL, engine: AsyncEngine) -> None:
    """What a running bot played after the copy would be lost in the move."""
    if is_sqlite(url):
        if not sqlite_path(url).is_file():
            raise CannotOpen(f"There is no database at {sqlite_path(url)}: check DATABASE_URL.")
        check_wal(sqlite_path(url))
        require_unused(sqlite_path(url), "copy")
        return
    for _ in range(10):  # a session takes a moment to go after its client has
        async with engine.connect() as connection:
            if not await connection.scalar(_OTHER_SESSIONS):
                return
        await asyncio.sleep(0.1)
    raise CannotOpen(f"{url.database} is in use: stop the bot and any pooler, and then copy.")


@contextmanager
def _new_file(path: Path) -> Iterator[None]:
    """If the target's file has to be made, it is private, and goes again on a failure."""
    if path.exists():
        yield
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    try:
        yield
    except BaseException:
        for suffix in ("", "-wal", "-shm"):
            with suppress(OSError):
                beside(path, suffix).unlink()
        raise


def _make_tables(connection: Connection, version: str) -> None:
    """Give an empty database the tables of that version, in place of any of the bot's."""
    for name in inspect(connection).get_table_names():
        if name != "alembic_version" and connection.scalar(
            select(literal(1)).select_from(table(name)).limit(1)
        ):
            raise CannotOpen(
                f"The target database is not empty (its table {name} has rows): give a new one."
            )
    metadata.drop_all(connection)
    connection.exec_driver_sql("DROP TABLE IF EXISTS alembic_version")
    upgrade(connection, version)


def _tables(connection: Connection) -> dict[str, Table]:
    """The bot's tables as that database has them, each after those that it refers to."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name in metadata.tables)
    for column in (column for each in found.sorted_tables for column in each.c):
        if isinstance(column.type, JSON):
            column.type = JSON(none_as_null=True)
    return {each.name: each for each in found.sorted_tables}


async def _copy_rows(source: AsyncConnection, target: AsyncConnection) -> int:
    old, new = await source.run_sync(_tables), await target.run_sync(_tables)
    counts = [await source.scalar(select(func.count()).select_from(t)) for t in old.values()]
    total = sum(count or 0 for count in counts)
    sums = dict.fromkeys(new, 0)
    with tqdm(desc="Copying", total=total, unit=" rows") as progress:
        for name in new:
            async for rows in _rows(source, old[name]):
                await target.execute(insert(new[name]), rows)
                sums[name] += _checksum(rows)
                progress.update(len(rows))
    with tqdm(desc="Verifying", total=total, unit=" rows") as progress:
        for name in new:
            async for rows in _rows(target, new[name]):
                sums[name] -= _checksum(rows)
                progress.update(len(rows))
            if sums[name]:
                raise ValueError(f"the rows of {name} did not read back the same")
    for name in _COUNTING & new.keys():
        if last_id := await _last_id(source, old[name]):
            await _set_last_id(target, new[name], last_id)
    return total


async def _rows(connection: AsyncConnection, of: Table) -> AsyncIterator[list[dict[str, Any]]]:
    result = await connection.stream(select(of), execution_options={"yield_per": _AT_ONCE})
    async for rows in result.partitions(_AT_ONCE):
        yield [dict(zip(of.c.keys(), row, strict=True)) for row in rows]


def _checksum(rows: list[dict[str, Any]]) -> int:
    """A sum, since the two databases give rows in different orders."""
    texts = (json.dumps(sorted(row.items()), default=bytes.hex) for row in rows)
    return sum(int.from_bytes(hashlib.sha256(each.encode()).digest()) for each in texts)


# The count of ids goes on where it was, so that an old button never names something new.
async def _last_id(connection: AsyncConnection, of: Table) -> int | None:
    if connection.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :name"
    else:
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))"
    last_id: int | None = await connection.scalar(text(query), {"name": of.name})
    return last_id


async def _set_last_id(connection: AsyncConnection, of: Table, last_id: int) -> None:
    values = {"name": of.name, "id": last_id}
    if connection.dialect.name == "sqlite":
        await connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        await connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :id)"), values)
    else:
        await connection.execute(
            text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :id)"), values
        )
