"""Waiting for the next deadline of this process's shards, and having the bot act on it."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.cards.pace.deadlines import wake_reply
from bot.play.core.game import drawn
from bot.play.pace import deadlines
from bot.reply.host import BaseBot
from bot.reply.retry import SEND_ERRORS, describe
from bot.store.deadlines import Deadline, Shards, next_wake, ripe
from bot.store.faults import Unavailable

log = logging.getLogger(__name__)

# A deadline takes up to three requests, and Discord allows a bot 50 in a second.
_SECONDS_APART = 0.075
# While any deadline waits, the bot looks at least this often, in case the clock has jumped.
_LONGEST_SLEEP = 3600
_RETRY_SECONDS = 5


class Clock:
    def __init__(self, bot: BaseBot) -> None:
        self._bot, self._game = bot, bot.game
        self._running_since = self._now()
        self._looking: asyncio.Task[int | None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._is_outdated = False

    def start(self) -> None:
        self._game.deadline_listeners.append(self.look)
        self.look()

    def stop(self) -> None:
        with suppress(ValueError):
            self._game.deadline_listeners.remove(self.look)
        for pending in (self._looking, self._alarm):
            if pending:
                pending.cancel()

    def look(self) -> asyncio.Task[int | None]:
        """Act on what is due. The task gives the seconds until the next deadline, if any."""
        self._is_outdated = True
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._act_and_set_the_alarm())
        return self._looking

    async def _act_and_set_the_alarm(self) -> int | None:
        seconds: int | None = None
        while self._is_outdated:
            self._is_outdated, seconds = False, _RETRY_SECONDS
            try:
                seconds = await self._act_on_those_due()
            except Unavailable as error:
                log.warning("Deadlines must wait, as the database is unavailable: %s", error)
            except Exception:
                log.exception("Looking for deadlines failed, and will be tried again")
        if self._alarm:
            self._alarm.cancel()
        if seconds is not None:
            self._alarm = asyncio.get_running_loop().call_later(seconds, self.look)
        return seconds

    async def _act_on_those_due(self) -> int | None:
        """Returns the seconds until the next one, if there is one."""
        read, now = self._game.database.read, self._now()
        total = self._bot.shard_count or 1
        self._running_since = min(self._running_since, now)  # the clock may have been put back
        shards = Shards(self._bot.shard_ids or range(total), total)
        async with asyncio.TaskGroup() as acting:
            for place, found in enumerate(await read(partial(ripe, now=now, shards=shards))):
                await asyncio.sleep(_SECONDS_APART if place else 0)
                if self._can_hear(found[0], total):
                    acting.create_task(self._act_on(*found, now))
        wake_at = await read(partial(next_wake, shards=shards))
        if wake_at is None:
            return None
        # One that was ripe and still is has had to wait, and must not be retried at once.
        return _RETRY_SECONDS if wake_at <= now else min(_LONGEST_SLEEP, wake_at - self._now())

    async def _act_on(self, guild_id: int, deadline: Deadline, found_at: int) -> None:
        publisher, card, channel_id = self._bot.publisher, deadline.card, deadline.channel_id
        move = drawn(deadlines.wake(card, found_at, self._running_since), wake_reply)
        with suppress(Unavailable), self._bot.traffic.tracking(id(deadline)):
            try:
                if await publisher.act(guild_id, channel_id, card, move):
                    return
            except SEND_ERRORS as error:
                log.warning("What came of a deadline could not be posted: %s", describe(error))
            except Unavailable:
                return
            except Exception:
                log.exception("A deadline failed, and is left to Go on")
            bot = publisher.the_bot(guild_id, channel_id, card.referent)
            await deadlines.put_off(card)(self._game, bot)

    def _can_hear(self, guild_id: int, total: int) -> bool:
        """While players' clicks cannot arrive, their time is not up."""
        shard = self._bot.get_shard((guild_id >> 22) % total)
        return not (self._bot.traffic.closing or (shard and shard.is_closed()))

    def _now(self) -> int:
        return int(self._game.now().timestamp())
