"""simcord, without three costs that each of a thousand tests would pay again."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

import aiosqlite
import simcord


@asynccontextmanager
async def simulated_discord(bot):
    # Not simcord.run, which must be left in the task that entered it; a fixture's two ends are not.
    env = _Env(bot, settle_timeout=30)
    with patch.object(aiosqlite.Connection, "_execute", _without_a_thread):
        with patch.object(bot.tree, "sync", env.register_commands):
            await env.start()
        try:
            yield env
        finally:
            await env.shutdown()
    env.raise_errors()


async def _without_a_thread(connection, call, *arguments, **options):
    """aiosqlite changes threads four times for each statement, and simcord tracks each change.

    Other tasks still get a turn before each statement. Tests that have no room use the threads.
    """
    if call.__name__ not in ("cursor", "fetchall", "close"):
        await asyncio.sleep(0)
    if not connection._running:
        raise ValueError("Connection closed")
    return call(*arguments, **options)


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
