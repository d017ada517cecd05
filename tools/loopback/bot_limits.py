"""How Discord fails or limits the requests of the bot user. Interactions' tokens are exempt."""

import time
from collections import deque
from random import Random

from aiohttp import web

from tools.loopback.standin import Fault, as_json

MOST_IN_A_SECOND = 50
OLD_MESSAGE_SECONDS = 3600
_TOO_MANY_OLD_EDITS = 30046
_PASSING_FAULTS = (Fault(503), Fault(), Fault(lands=True))


class BotLimits:
    def __init__(self) -> None:
        # What becomes of the next posts.
        self.post_faults: list[Fault] = []
        # How many requests were refused, and how many came faster than Discord allows.
        self.refused = self.too_fast = 0
        self._chance, self._random = 0.0, Random()
        self._last_second: deque[float] = deque()
        # When each limit lifts, by the monotonic clock.
        self._global_until = self._old_edits_until = 0.0
        self._channel_until: dict[int, float] = {}

    def limit_all(self, seconds: float) -> None:
        self._global_until = time.monotonic() + seconds

    def limit_channel(self, channel_id: int, seconds: float) -> None:
        self._channel_until[channel_id] = time.monotonic() + seconds

    def limit_old_edits(self, seconds: float) -> None:
        self._old_edits_until = time.monotonic() + seconds

    def fail_at_random(self, chance: float, random: Random) -> None:
        """Each post then has this chance of starting a run of one to four failures."""
        self._chance, self._random = chance, random

    def faults_of_a_post(self) -> list[Fault]:
        if not self.post_faults and self._random.random() < self._chance:
            self.post_faults += self._random.choices(_PASSING_FAULTS, k=self._random.randint(1, 4))
        self.refused += bool(self.post_faults)
        return self.post_faults

    def refusal(self, channel_id: int, *, edits_an_old_message: bool) -> web.Response | None:
        """The 429 that a request to this channel gets now, if it gets one."""
        now = time.monotonic()
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        self._last_second.append(now)
        if len(self._last_second) > MOST_IN_A_SECOND:
            self.too_fast += 1
            return self._limited(1, is_global=True)
        if now < self._global_until:
            return self._limited(self._global_until - now, is_global=True)
        if now < self._channel_until.get(channel_id, 0):
            return self._limited(self._channel_until[channel_id] - now)
        if edits_an_old_message and now < self._old_edits_until:
            return self._limited(self._old_edits_until - now, code=_TOO_MANY_OLD_EDITS)
        return None

    def _limited(self, seconds: float, *, is_global: bool = False, code: int = 0) -> web.Response:
        self.refused += 1
        body = {"message": "Limited", "retry_after": seconds, "global": is_global, "code": code}
        # Without this header, discord.py takes a 429 for a ban.
        return as_json(body, 429, Via="1.1 stand-in")
