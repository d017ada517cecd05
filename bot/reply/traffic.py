"""What is in flight in this process, and how fast each user is going."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from weakref import WeakValueDictionary

from cachetools import FIFOCache

from bot.play.core.refusal import Refusal

MOST_COMMANDS = 30
WINDOW = 10
# With this many interactions in flight, a new one is acknowledged before it is played.
LONG_QUEUE = 50
# No move starts while this many acknowledgements are being sent. A single stuck one blocks nothing.
_MANY_ACKNOWLEDGEMENTS = 20
# The most acknowledgements to send at once. More would delay the answers that are ready.
_ACKNOWLEDGEMENTS_AT_ONCE = 250
_DEADLINE_SECONDS = 3
TURN_SECONDS = 5
_REMEMBERED = 10_000


class Traffic:
    def __init__(
        self, clock: Callable[[], float] = time.perf_counter, defer_after: float = 1.5
    ) -> None:
        # How long work may take before it is deferred: half of Discord's three seconds.
        self.defer_after = defer_after
        self.closing = False
        self.in_flight: set[int] = set()
        self._finished: FIFOCache[int, None] = FIFOCache(_REMEMBERED)
        self._idle = asyncio.Event()
        self._acknowledging = 0
        self._few_acknowledging = asyncio.Event()
        self._connections = asyncio.Semaphore(_ACKNOWLEDGEMENTS_AT_ONCE)
        self._pacing = asyncio.Lock()
        self._next_request_at = 0.0
        self._clock = clock
        self._recent: deque[tuple[float, int]] = deque()
        self._counts: Counter[int] = Counter()
        self._messages: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def has_seen(self, interaction_id: int) -> bool:
        return interaction_id in self.in_flight or interaction_id in self._finished

    @property
    def is_busy(self) -> bool:
        return len(self.in_flight) >= LONG_QUEUE

    def time_to_answer(self, age: float) -> float:
        """How long an interaction of this age, in seconds, may go unacknowledged."""
        # A date in the future means that the host's clock is wrong, so the true age is unknown.
        if self.is_busy or age < -self.defer_after:
            return 0
        return max(0, self.defer_after - max(0, age))

    @asynccontextmanager
    async def acknowledging(self) -> AsyncIterator[None]:
        self._acknowledging += 1
        if self._acknowledging == _MANY_ACKNOWLEDGEMENTS:
            self._few_acknowledging.clear()
        try:
            async with self._connections:
                yield
        finally:
            self._acknowledging -= 1
            if self._acknowledging < _MANY_ACKNOWLEDGEMENTS:
                self._few_acknowledging.set()

    async def give_way(self) -> None:
        """Acknowledgements go before all other work, since only they have a deadline."""
        if self._acknowledging >= _MANY_ACKNOWLEDGEMENTS:
            with suppress(TimeoutError):
                async with asyncio.timeout(_DEADLINE_SECONDS):
                    await self._few_acknowledging.wait()

    async def keep_pace(self, requests_a_second: float) -> None:
        """Wait until the bot user may make its next request. They go in order, evenly spaced."""
        async with self._pacing:
            now = self._clock()
            if now < self._next_request_at:
                await asyncio.sleep(self._next_request_at - now)
            self._next_request_at = max(now, self._next_request_at) + 1 / requests_a_second

    async def wait_for_paced_requests(self) -> None:
        """Wait until those that are in `keep_pace` now have been let through."""
        async with self._pacing:
            return

    def admit(self, user_id: int) -> None:
        if self.closing:
            raise Refusal("The bot is restarting, so nothing was rolled: try again in a minute.")
        now = self._clock()
        while self._recent and self._recent[0][0] <= now - WINDOW:
            _, earlier = self._recent.popleft()
            self._counts[earlier] -= 1
            if not self._counts[earlier]:
                del self._counts[earlier]
        if self._counts[user_id] >= MOST_COMMANDS:
            raise Refusal(
                f"That is over the limit of {MOST_COMMANDS} commands in {WINDOW} seconds: "
                "wait a moment."
            )
        self._recent.append((now, user_id))
        self._counts[user_id] += 1

    @asynccontextmanager
    async def turn_at(self, card: Hashable) -> AsyncIterator[asyncio.Event]:
        """Work on one card takes turns, or a slow redraw could overwrite a later one.

        A turn that stalls is taken away, so that the next can begin. The event says that it was.
        """
        lock, overran = self._messages.setdefault(card, asyncio.Lock()), asyncio.Event()

        def take_away() -> None:
            overran.set()
            lock.release()

        await lock.acquire()
        timer = asyncio.get_running_loop().call_later(TURN_SECONDS, take_away)
        try:
            yield overran
        finally:
            timer.cancel()
            if not overran.is_set():
                lock.release()

    @contextmanager
    def tracking(self, interaction_id: int) -> Iterator[None]:
        self.in_flight.add(interaction_id)
        self._idle.clear()
        try:
            yield
            self._finished[interaction_id] = None
        finally:
            self.in_flight.discard(interaction_id)
            if not self.in_flight:
                self._idle.set()

    async def drain(self) -> None:
        """Take no more work, and wait for what is under way."""
        self.closing = True
        while self.in_flight:
            await self._idle.wait()
