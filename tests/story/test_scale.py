"""A recap does no more work after a long past: counted in SQLite's steps, not in time."""

from datetime import UTC, datetime, timedelta
from itertools import count

from sqlalchemy import event

from bot.play.calls import calls
from bot.play.core.caller import Caller
from bot.play.core.game import Game
from bot.play.heroes import heroes
from bot.play.rolls import actions
from bot.play.story import recap, sessions
from bot.store.database import Database
from bot.store.engines import sqlite_writer
from bot.store.guild import GuildStore
from tests.strategies import SeededDice
from tools.campaign import repeat_entry


class CountingDatabase:
    def __init__(self, url):
        self.engine, self.steps = sqlite_writer(url), count()
        event.listen(self.engine, "connect", self._count_steps)

    def _count_steps(self, connection, _record):
        connection.set_progress_handler(lambda: next(self.steps) < 0, 1)

    async def read_guild(self, guild_id, work, place):
        with self.engine.begin() as connection:
            return work(GuildStore.to_read(connection, guild_id, place))


async def test_steps_do_not_grow_with_the_past(migrated_sqlite_url):
    database, counting = Database(migrated_sqlite_url), CountingDatabase(migrated_sqlite_url)
    ids = count(1)

    def caller():
        return Caller(
            interaction_id=next(ids), guild_id=1, channel_id=1, user_id=1, manages_server=True
        )

    async def steps_to_recap_a_session(day):
        game = Game(
            database, SeededDice(1), lambda: datetime(2026, 1, 1, tzinfo=UTC) + timedelta(day)
        )
        await sessions.start_session()(game, caller())
        await calls.call("wit", "spot the ambush")(game, caller())
        for _ in range(100):
            last = await actions.check(None, "wit")(game, caller())
        ended = await sessions.mark_the_end()(game, caller())
        before = next(counting.steps)
        for session in (None, ended.number):
            assert len((await recap.recap(session)(Game(counting), caller())).story.rolls) == 100
        return next(counting.steps) - before, last.first

    await heroes.pregen("Eteus")(
        Game(database, now=lambda: datetime(2026, 1, 1, tzinfo=UTC)), caller()
    )
    short, number = await steps_to_recap_a_session(0)
    repeat_entry(migrated_sqlite_url.database, 1, number, {1: 10_000})
    long, _ = await steps_to_recap_a_session(7)
    await database.close()
    counting.engine.dispose()
    assert long < short * 1.2
