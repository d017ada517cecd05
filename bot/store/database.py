"""Transactions. Work is a plain function of a connection, the same on both databases."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection, Engine, exc

from bot.store.engines import async_engine, is_sqlite, sqlite_writer
from bot.store.guild import GuildStore
from bot.store.wal import empty_wal, take_mark

T = TypeVar("T")
Work = Callable[[Connection], T]

# SQLSTATE classes: connection, rollback, resources, lock not available, shutdown.
_TEMPORARY_STATES = ("08", "40", "53", "55", "57")
_TEMPORARY_SQLITE = ("BUSY", "LOCKED", "FULL", "IOERR", "READONLY", "CANTOPEN")
_WAL_RETRY_SECONDS = 0.5


class Unavailable(Exception):
    """The database is locked, full or out of reach, and nothing was written."""


class Database:
    def __init__(self, url: URL) -> None:
        self._engine = async_engine(url)
        # SQLite has one writer. Giving it one thread queues the writes, and runs each in a
        # single hop where the async driver would take several for every statement.
        self._writer = sqlite_writer(url) if is_sqlite(url) else None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite-writer")
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._emptying_wal: asyncio.Task[None] | None = None

    async def read_guild(self, guild_id: int, work: Callable[[GuildStore], T]) -> T:
        def opened(connection: Connection) -> T:
            store = GuildStore(connection, guild_id)
            store.open_to_read()
            return work(store)

        return await self.read(opened)

    async def write_guild(
        self, guild_id: int, interaction_id: int, work: Callable[[GuildStore], T]
    ) -> T:
        def opened(connection: Connection) -> T:
            store = GuildStore(connection, guild_id)
            store.open_to_write(interaction_id)
            result = work(store)
            store.close_writing()
            return result

        return await self.write(guild_id, opened)

    async def read(self, work: Work[T]) -> T:
        with _temporary_faults():
            async with self._engine.connect() as connection:
                if self._writer is None:
                    await connection.execution_options(isolation_level="REPEATABLE READ")
                return await connection.run_sync(work)

    async def write(self, guild_id: int, work: Work[T]) -> T:
        """Run `work` in a transaction, and return once that is on disk."""
        if self._writer:
            loop = asyncio.get_running_loop()
            with _temporary_faults():
                result, wal_is_due = await loop.run_in_executor(
                    self._thread, _commit, self._writer, work
                )
            if wal_is_due:
                self._empty_wal_later(self._writer)
            return result
        # A busy guild waits here, and not on its row with the whole pool in hand.
        async with self._turns.setdefault(guild_id, asyncio.Lock()):
            connection = self._engine.connect()
            with _temporary_faults():
                await connection.start()
            try:
                with _temporary_faults():
                    result = await connection.run_sync(work)
                # A commit that loses its connection may have landed, so it is not "unavailable".
                await connection.commit()
            finally:
                await connection.close()
            return result

    def _empty_wal_later(self, writer: Engine) -> None:
        async def keep_trying() -> None:
            loop, emptied = asyncio.get_running_loop(), False
            while not emptied:
                await asyncio.sleep(_WAL_RETRY_SECONDS)
                emptied = await loop.run_in_executor(self._thread, empty_wal, writer)

        if self._emptying_wal:
            self._emptying_wal.cancel()
        self._emptying_wal = asyncio.create_task(keep_trying())

    async def close(self) -> None:
        if self._emptying_wal:
            self._emptying_wal.cancel()  # closing the last connection deletes the log
        await self._engine.dispose()
        self._thread.shutdown()
        if self._writer:
            self._writer.dispose()


def _commit(engine: Engine, work: Work[T]) -> tuple[T, bool]:
    """The result, and whether the write-ahead log still holds something that `work` erased."""
    with engine.begin() as connection:
        result = work(connection)
        erased = take_mark(connection)
    return result, erased and not empty_wal(engine)


@contextmanager
def _temporary_faults() -> Iterator[None]:
    try:
        yield
    except (OSError, exc.TimeoutError) as error:
        raise Unavailable(repr(error)) from error
    except Exception as error:
        cause = getattr(error, "orig", error)
        if (
            getattr(error, "connection_invalidated", False)
            or str(getattr(cause, "sqlstate", "")).startswith(_TEMPORARY_STATES)
            or getattr(cause, "sqlite_errorname", "")[len("SQLITE_") :].startswith(
                _TEMPORARY_SQLITE
            )
        ):
            raise Unavailable(str(cause)) from error
        raise
