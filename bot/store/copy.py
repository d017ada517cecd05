"""`grunt-bot copy`: a whole database into an empty one, of either kind, in one transaction."""

import hashlib
import json
from collections.abc import AsyncIterator
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Table,
    func,
    insert,
    inspect,
    literal,
    select,
    table,
    text,
)
from sqlalchemy.ext.asyncio import AsyncConnection
from tqdm import tqdm

from bot.store.engines import CannotOpen, async_engine, is_sqlite, sqlite_path
from bot.store.migrate import migrate, reason_for
from bot.store.schema import metadata

_AT_ONCE = 2000
_COUNTING = [each for each in metadata.sorted_tables if each.kwargs.get("sqlite_autoincrement")]


async def copy(source: URL, target: URL) -> int:
    """Returns the number of rows."""
    if is_sqlite(source) and not sqlite_path(source).is_file():
        raise CannotOpen(f"There is no database at {sqlite_path(source)}: check DATABASE_URL.")
    reader, writer = async_engine(source), async_engine(target, migrating=True)
    try:
        if not is_sqlite(target) or sqlite_path(target).exists():
            async with writer.connect() as connection:
                await connection.run_sync(_require_empty)
        await migrate(source)
        await migrate(target)
        async with reader.connect() as reading, writer.begin() as writing:
            if not is_sqlite(source):
                await reading.execution_options(isolation_level="REPEATABLE READ")
            await writing.run_sync(_require_empty)
            return await _copy_rows(reading, writing)
    except CannotOpen:
        raise
    except Exception as error:  # noqa: BLE001 - each driver has errors of its own
        raise CannotOpen(
            f"The copy failed ({reason_for(error)}), and the target holds none of it: "
            "check the target's URL, and that the bot may write there."
        ) from None
    finally:
        await reader.dispose()
        await writer.dispose()


def _require_empty(connection: Connection) -> None:
    for name in inspect(connection).get_table_names():
        if name != "alembic_version" and connection.scalar(
            select(literal(1)).select_from(table(name)).limit(1)
        ):
            raise CannotOpen(
                f"The target database is not empty (its table {name} has rows): give a new one."
            )


async def _copy_rows(source: AsyncConnection, target: AsyncConnection) -> int:
    counts = [
        await source.scalar(select(func.count()).select_from(t)) for t in metadata.sorted_tables
    ]
    total = sum(count or 0 for count in counts)
    sums = dict.fromkeys(metadata.sorted_tables, 0)
    with tqdm(desc="Copying", total=total, unit=" rows") as progress:
        for each in sums:
            async for rows in _rows(source, each):
                await target.execute(insert(each), rows)
                sums[each] += _checksum(rows)
                progress.update(len(rows))
    with tqdm(desc="Verifying", total=total, unit=" rows") as progress:
        for each in sums:
            async for rows in _rows(target, each):
                sums[each] -= _checksum(rows)
                progress.update(len(rows))
            if sums[each]:
                raise ValueError(f"the rows of {each.name} did not read back the same")
    for each in _COUNTING:
        if last_id := await _last_id(source, each):
            await _set_last_id(target, each, last_id)
    return total


async def _rows(connection: AsyncConnection, of: Table) -> AsyncIterator[list[dict[str, Any]]]:
    result = await connection.stream(select(of), execution_options={"yield_per": _AT_ONCE})
    async for rows in result.partitions(_AT_ONCE):
        yield [dict(zip(of.c.keys(), row, strict=True)) for row in rows]


def _checksum(rows: list[dict[str, Any]]) -> int:
    """A sum, since the two databases give rows in different orders."""
    texts = (json.dumps(row, default=bytes.hex) for row in rows)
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
