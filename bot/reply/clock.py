"""Waiting for the next deadline of this process's shards, and having the bot act on it."""

import asyncio
import logging
import math
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.reply.host import BaseBot
from bot.reply.retry import SEND_ERRORS, describe
from bot.reply.unasked import Unasked
from bot.store.deadlines import Deadline, next_wake, ripe
from bot.store.faults import Unavailable
from bot.store.shared_cards import SharedCard
from bot.store.unshown import UnshownPlay, all_unshown

log = logging.getLogger(__name__)

# Deadlines that fall together are begun this far apart, to leave the database to commands.
_SECONDS_APART = 0.025
# While any deadline waits, the bot looks at least this often, in case the clock has jumped.
_LONGEST_SLEEP = 3600
_RETRY_SECONDS = 5

# A guild's id, and the card whose deadline it is.
Key = tuple[int, SharedCard]


class Job(NamedTuple):
    """A row that is due, and the guild that it is in."""

    guild_id: int
    row: Deadline | UnshownPlay

    @property
    def key(self) -> Key:
        return self.guild_id, self.row.card


class Clock:
    def __init__(self, bot: BaseBot) -> None:
        self._bot, self._game = bot, bot.game
        self._unasked = Unasked(bot.game, bot.publisher)
        self._running_since = self._now()
        self._watching: asyncio.Task[int | None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        # Each goes at its own speed, so that a slow channel holds up no other.
        self._jobs: dict[Key, asyncio.Task[None]] = {}
        # A row that is still due after its job, as when that failed, must not be retried at once.
        self._begun_lately: TTLCache[Job, None] = TTLCache(math.inf, _RETRY_SECONDS, self._now)
        self._must_look = False
        self._stirred = asyncio.Event()

    def start(self) -> None:
        self._game.deadline_listeners.append(self.look)
        self._bot.add_listener(self.on_thread_join)
        self.look()

    def stop(self) -> None:
        with suppress(ValueError):
            self._game.deadline_listeners.remove(self.look)
        self._bot.remove_listener(self.on_thread_join)
        for pending in (self._watching, self._alarm, *self._jobs.values()):
            if pending:
                pending.cancel()

    async def on_thread_join(self, thread: discord.Thread) -> None:
        if thread.is_private():
            with suppress(Unavailable):
                await self._unasked.take_up_deadlines_in(thread)

    def look(self) -> asyncio.Task[int | None]:
        """Act on what is due. When all that is done, the task gives the seconds until the next."""
        self._must_look = True
        self._stirred.set()
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        return self._watching

    async def _watch(self) -> int | None:
        seconds = None
        while self._must_look or self._jobs:
            await self._stirred.wait()
            self._stirred.clear()
            if self._must_look:
                self._must_look = False
                seconds = await self._look_once()
                self._set_the_alarm(seconds)
        return seconds

    def _set_the_alarm(self, seconds: int | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        if seconds is not None:
            self._alarm = asyncio.get_running_loop().call_later(seconds, self.look)

    async def _look_once(self) -> int | None:
        try:
            return await self._begin_what_is_due()
        except Unavailable as error:
            log.warning("Deadlines must wait, as the database is unavailable: %s", error)
        except Exception:
            log.exception("Looking for deadlines failed, and will be tried again")
        return _RETRY_SECONDS

    async def _begin_what_is_due(self) -> int | None:
        """Returns the seconds until the next look, if there is anything to look for."""
        read, now, shards = self._game.database.read, self._now(), self._bot.bot_user.shards
        self._running_since = min(self._running_since, now)  # the clock may have been put back
        # Noted before the rows are read, since a job may end and remove its row meanwhile.
        under_way = set(self._jobs)
        due: list[Job] = []
        times: list[int] = []
        for guild_id, play in await read(partial(all_unshown, shards=shards)):
            if now < play.retry_at <= now + _LONGEST_SLEEP:
                times.append(play.retry_at)
            else:
                due.append(Job(guild_id, play))
        due += [Job(*found) for found in await read(partial(ripe, now=now, shards=shards))]
        await self._begin([job for job in due if job.key not in under_way], now)

        if due:  # in case any of them could not begin, or fails
            times.append(now + _RETRY_SECONDS)
        if wake_at := await read(partial(next_wake, now=now, shards=shards)):
            times.append(wake_at)
        if not times:
            return None
        return max(0, min(min(times) - self._now(), _LONGEST_SLEEP))

    async def _begin(self, jobs: list[Job], found_at: int) -> None:
        pause = 0.0
        for job in jobs:
            if job.key in self._jobs or job in self._begun_lately:
                continue
            await asyncio.sleep(pause)
            # Nothing is played long before it can be posted.
            await self._bot.traffic.wait_for_paced_requests()
            if self._can_hear(job.guild_id):
                self._begun_lately[job] = None
                self._jobs[job.key] = asyncio.create_task(self._run(job, found_at))
                pause = _SECONDS_APART

    async def _run(self, job: Job, found_at: int) -> None:
        guild_id, row = job
        try:
            with self._bot.traffic.tracking(id(job)):
                if isinstance(row, Deadline):
                    await self._unasked.meet_deadline(guild_id, row, found_at, self._running_since)
                else:
                    await self._unasked.catch_up(guild_id, row)
        except Unavailable as error:
            log.warning("A deadline must wait, as the database is unavailable: %s", error)
        except SEND_ERRORS as error:
            log.warning("A deadline must wait, as Discord did not answer: %s", describe(error))
        finally:
            del self._jobs[job.key]
            self._must_look = True
            self._stirred.set()

    def _can_hear(self, guild_id: int) -> bool:
        """While players' clicks cannot arrive, their time is not up."""
        shard = self._bot.get_shard((guild_id >> 22) % self._bot.bot_user.shards.total)
        guild = self._bot.get_guild(guild_id)
        if (shard and shard.is_closed()) or (guild and guild.unavailable):
            return False
        return not self._bot.traffic.closing

    def _now(self) -> int:
        return int(self._game.now().timestamp())
