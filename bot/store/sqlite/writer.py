"""SQLite's one writer.

It has a thread, which runs a whole transaction in a single hop. The async driver would take several
for every statement.
"""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, cast

from sqlalchemy import URL, Connection

from bot.store.engines import sqlite_writer
from bot.store.sqlite.wal import empty_wal, take_mark
from bot.store.write_queue import Work

T = TypeVar("T")

_WAL_RETRY_SECONDS = 0.5


class SqliteWriter:
    def __init__(self, url: URL) -> None:
        self._engine = sqlite_writer(url)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite-writer")
        self._connection: Connection | None = None
        self._emptying_wal: asyncio.Task[None] | None = None

    async def commit(self, work: Work[T]) -> T:
        loop = asyncio.get_running_loop()
        result, wal_is_due = await loop.run_in_executor(self._thread, self._commit, work)
        if wal_is_due and (self._emptying_wal is None or self._emptying_wal.done()):
            self._emptying_wal = asyncio.create_task(self._keep_emptying_wal())
        return result

    def _connect(self) -> tuple[Connection, sqlite3.Connection]:
        """It stays open, since nothing else needs the pool."""
        self._connection = self._connection or self._engine.connect()
        return self._connection, cast(
            sqlite3.Connection, self._connection.connection.dbapi_connection
        )

    def _commit(self, work: Work[T]) -> tuple[T, bool]:
        """The result, and whether the write-ahead log still holds something that `work` erased."""
        connection, driver = self._connect()
        try:
            with connection.begin():
                driver.execute("BEGIN IMMEDIATE")
                result = work(connection)
        finally:
            driver.rollback()  # a commit that fails may leave its transaction open
        return result, take_mark(connection) and not empty_wal(driver)

    async def _keep_emptying_wal(self) -> None:
        loop, emptied = asyncio.get_running_loop(), False
        while not emptied:
            await asyncio.sleep(_WAL_RETRY_SECONDS)
            emptied = await loop.run_in_executor(
                self._thread, lambda: empty_wal(self._connect()[1])
            )

    def close(self) -> None:
        if self._emptying_wal:
            self._emptying_wal.cancel()  # closing the last connection deletes the log
        self._thread.shutdown()
        if self._connection:
            self._connection.close()
        self._engine.dispose()
