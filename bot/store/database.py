"""Transactions. Work is a plain function of a connection, the same on both databases."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection, Engine

from bot.store.campaigns import Place
from bot.store.engines import async_engine, is_sqlite, sqlite_writer
from bot.store.faults import Locked, temporary_faults
from bot.store.guild import GuildStore
from bot.store.wal import empty_wal, take_mark
from bot.store.write_queue import Work, WriteQueue

T = TypeVar("T")

# How long another program's lock is waited for. From then on, users are told at once.
LOCK_WAIT_SECONDS = 3
_WAL_RETRY_SECONDS = 0.5
# The key of SQLite's one queue, and of the wait for a lock that stops reading.
_EVERY_GUILD, _READING = 0, -1


class Database:
    def __init__(self, url: URL) -> None:
        self._engine = async_engine(url)
        # SQLite has one writer. Giving it one thread runs a whole transaction in a single hop,
        # where the async driver would take several for every statement.
        self._writer = sqlite_writer(url) if is_sqlite(url) else None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite-writer")
        # On PostgreSQL a busy guild waits in its own, and not on its row with the pool in hand.
        self._queues: WeakValueDictionary[int, WriteQueue] = WeakValueDictionary()
        # When each queue first and last met the lock that is in its way.
        self._locked: dict[int, tuple[float, float]] = {}
        self._emptying_wal: asyncio.Task[None] | None = None

    async def read_guild(
        self, guild_id: int, work: Callable[[GuildStore], T], place: Place = Place()
    ) -> T:
        return await self.read(
            lambda connection: work(GuildStore.to_read(connection, guild_id, place))
        )

    async def write_guild(
        self,
        guild_id: int,
        interaction_id: int | None,
        work: Callable[[GuildStore], T],
        place: Place = Place(),
    ) -> T:
        """An interaction that is in the journal already is not played again."""

        def opened(connection: Connection) -> T:
            store = GuildStore.to_write(connection, guild_id, place, interaction_id)
            result = work(store)
            store.close_writing()
            return result

        return await self.write(guild_id, opened)

    async def read(self, work: Work[T]) -> T:
        return await self._despite_locks(_READING, self._read, work)

    async def write(self, guild_id: int, work: Work[T]) -> T:
        """Run `work` in a transaction, and return once that is on disk."""
        key = _EVERY_GUILD if self._writer else guild_id
        if (queue := self._queues.get(key)) is None:
            queue = self._queues[key] = WriteQueue(partial(self._despite_locks, key, self._commit))
        return await queue.run(guild_id, work)

    async def _despite_locks(
        self, key: int, attempt: Callable[[Work[T]], Awaitable[T]], work: Work[T]
    ) -> T:
        """Each attempt waits only a moment, so that one wait serves all who meet the same lock."""
        while True:
            try:
                result = await attempt(work)
            except Locked:
                now = time.perf_counter()
                first, last = self._locked.get(key, (now, now))
                first = first if now - last < LOCK_WAIT_SECONDS else now
                self._locked[key] = first, now
                if now - first >= LOCK_WAIT_SECONDS:
                    raise
            else:
                self._locked.pop(key, None)
                return result

    async def _read(self, work: Work[T]) -> T:
        with temporary_faults():
            async with self._engine.connect() as connection:
                if self._writer is None:
                    await connection.execution_options(isolation_level="REPEATABLE READ")
                return await connection.run_sync(work)

    async def _commit(self, work: Work[T]) -> T:
        if self._writer:
            loop = asyncio.get_running_loop()
            with temporary_faults():
                result, wal_is_due = await loop.run_in_executor(
                    self._thread, _commit_to_sqlite, self._writer, work
                )
            if wal_is_due:
                self._empty_wal_later(self._writer)
            return result
        connection = self._engine.connect()
        with temporary_faults():
            await connection.start()
        try:
            with temporary_faults():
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


def _commit_to_sqlite(engine: Engine, work: Work[T]) -> tuple[T, bool]:
    """The result, and whether the write-ahead log still holds something that `work` erased."""
    with engine.begin() as connection:
        result = work(connection)
        erased = take_mark(connection)
    return result, erased and not empty_wal(engine)
