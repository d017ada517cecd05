"""Writes that are waiting share one commit, each in a savepoint, and guilds take turns."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import Any, TypeVar

from sqlalchemy import Connection

from bot.store.faults import Unavailable, temporary_faults

T = TypeVar("T")
Work = Callable[[Connection], T]

_MOST_IN_A_COMMIT = 32
# A shared commit accepts more writes for only this long, so that the first are not delayed.
_COMMIT_AFTER_SECONDS = 0.02


@dataclass(slots=True)
class _Write:
    work: Work[Any]
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    def settle(self) -> None:
        if self.future.cancelled():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


class WriteQueue:
    def __init__(self, commit: Callable[[Work[int]], Awaitable[int]]) -> None:
        """`commit` runs its work in one transaction."""
        self._commit = commit
        # A heap of (turn, arrival, write). Turns are counted by guild, so guilds alternate.
        self._waiting: list[tuple[int, int, _Write]] = []
        self._arrivals = count()
        self._turn = 0
        self._last_turns: dict[int, int] = {}
        self._draining: asyncio.Task[None] | None = None

    async def run(self, guild_id: int, work: Work[T]) -> T:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        turn = self._last_turns[guild_id] = max(self._turn, self._last_turns.get(guild_id, 0) + 1)
        heappush(self._waiting, (turn, next(self._arrivals), _Write(work, future)))
        self._draining = self._draining or asyncio.create_task(self._drain())
        return await future

    async def _drain(self) -> None:
        while self._waiting:
            taken = [heappop(self._waiting) for _ in self._waiting[:_MOST_IN_A_COMMIT]]
            self._turn, writes = taken[0][0], [write for *_, write in taken]
            try:
                done = await self._commit(partial(_run_some, writes))
            except Exception as error:  # noqa: BLE001 - it is raised to each who waits
                done = len(writes)
                for write in writes:
                    write.error = error
            for write in writes[:done]:
                write.settle()
            for left in taken[done:]:
                heappush(self._waiting, left)
        self._draining, self._turn = None, 0
        self._last_turns.clear()


def _run_some(writes: list[_Write], connection: Connection) -> int:
    """Run as many of these writes as fit in one commit's time, and return how many that was."""
    if len(writes) == 1:
        writes[0].result = writes[0].work(connection)
        return 1
    deadline = time.perf_counter() + _COMMIT_AFTER_SECONDS
    for done, write in enumerate(writes, 1):
        # Not begin_nested(), which compiles its statements anew each time.
        connection.exec_driver_sql("SAVEPOINT write")
        try:
            with temporary_faults():
                write.result, write.error = write.work(connection), None
        except Unavailable:
            raise  # the whole transaction may be gone
        except Exception as error:  # noqa: BLE001 - a refusal, or a fault of this one write
            write.error = error
            connection.exec_driver_sql("ROLLBACK TO write")
        connection.exec_driver_sql("RELEASE write")
        if time.perf_counter() > deadline:
            return done
    return len(writes)
