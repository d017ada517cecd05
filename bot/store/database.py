"""Transactions. Work is a plain function of a connection, the same on both databases."""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection

from bot.store.campaigns import Place
from bot.store.engines import async_engine, is_sqlite
from bot.store.faults import Locked, temporary_faults
from bot.store.guild import GuildStore
from bot.store.sqlite.writer import SqliteWriter
from bot.store.write_queue import Work, WriteQueue

T = TypeVar("T")

# How long another program's lock is waited for. From then on, users are told at once.
LOCK_WAIT_SECONDS = 3
# The key of SQLite's one queue, and of the wait for a lock that stops reading.
_EVERY_GUILD, _READING = 0, -1


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self._engine = async_engine(url)
        self._writer: SqliteWriter | None = None
        self._shared_queue: WriteQueue | None = None
        if is_sqlite(url):
            self._writer = SqliteWriter(url)
            self._shared_queue = self._new_queue(_EVERY_GUILD)
        # On PostgreSQL each guild has a queue, so that its waiting writes hold no connection.
        self._queues: WeakValueDictionary[int, WriteQueue] = WeakValueDictionary()
        # For each queue that another program's lock is blocking: its first and latest failed try.
        self._locked: dict[int, tuple[float, float]] = {}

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
        """Run `work` under the guild's lock, unless this interaction is in the journal already."""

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
        queue = self._shared_queue or self._queues.get(guild_id)
        if queue is None:
            queue = self._queues[guild_id] = self._new_queue(guild_id)
        return await queue.run(guild_id, work)

    def _new_queue(self, key: int) -> WriteQueue:
        return WriteQueue(partial(self._despite_locks, key, self._commit))

    async def _despite_locks(
        self, key: int, attempt: Callable[[Work[T]], Awaitable[T]], work: Work[T]
    ) -> T:
        """Try again while another program holds a lock. All who meet that lock share one wait."""
        # The wait starts now, since other blocked calls may have held every connection until now.
        began = time.perf_counter()
        while True:
            try:
                result = await attempt(work)
            except Locked:
                now = time.perf_counter()
                first, last = self._locked.get(key, (began, now))
                if now - last >= LOCK_WAIT_SECONDS:
                    first = began  # that was an earlier lock, so the wait starts afresh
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
            with temporary_faults():
                return await self._writer.commit(work)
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

    async def close(self) -> None:
        await self._engine.dispose()
        if self._writer:
            self._writer.close()
