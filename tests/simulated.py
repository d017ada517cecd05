"""simcord, without three costs that each of a thousand tests would pay again."""

import asyncio
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache
from unittest.mock import patch

import simcord

from bot.store.engines import is_sqlite, sqlite_writer
from bot.store.faults import temporary_faults

# It keeps its compiled SQL from one test to the next.
_kept_engine = lru_cache(2)(sqlite_writer)


@asynccontextmanager
async def simulated_discord(bot):
    # Not simcord.run, which must be left in the task that entered it; a fixture's two ends are not.
    env = _Env(bot, settle_timeout=30)
    with _reading_without_threads(bot.game.database):
        with patch.object(bot.tree, "sync", env.register_commands):
            await env.start()
        try:
            yield env
        finally:
            await env.shutdown()
    env.raise_errors()


@contextmanager
def _reading_without_threads(database):
    """aiosqlite changes threads four times for each statement, and simcord tracks each change.

    A read sees one moment of the database, so other tasks need a turn only before and after it.
    Tests that have no room use aiosqlite.
    """
    if not is_sqlite(database.url):
        yield
        return

    async def read(work):
        await asyncio.sleep(0)
        with temporary_faults(), engine.connect() as connection:
            connection.connection.driver_connection.execute("BEGIN")
            result = work(connection)
        await asyncio.sleep(0)
        return result

    engine = _kept_engine(database.url)
    try:
        with patch.object(database, "_read", read):
            yield
    finally:
        engine.dispose()


class _Env(simcord.Env):
    _commands = None
    _timers = ()

    async def register_commands(self):
        """Every bot has the same. A restart sends them the real way, as does tests/process."""
        if _Env._commands is None:
            _Env._commands = [each.to_dict(self.bot.tree) for each in self.bot.tree.get_commands()]
            for command in self._commands:
                assert command.pop("nsfw") is False  # simcord's own route drops it too
        self.backend.register_commands(None, self._commands)

    def _schedule_timer(self, record, *rest):
        """simcord leaves a real timer behind each cancelled one, and walks them at each step."""
        for timer in self._timers:
            if timer.handle.cancelled() and timer.real_handle:
                timer.real_handle.cancel()
        self._timers = [*(each for each in self._timers if not each.handle.cancelled()), record]
        super()._schedule_timer(record, *rest)
