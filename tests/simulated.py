"""simcord, without two costs that a thousand tests would each pay again."""

from unittest.mock import patch

import simcord


class SimulatedDiscord(simcord.Env):
    # Every room's bot has the same commands, and the real sync takes longer than most tests.
    # A restart does make it, and so does each test in tests/process.
    _commands = None

    def __init__(self, bot):
        super().__init__(bot, settle_timeout=30)
        self._timers = []

    async def start(self):
        with patch.object(self.bot.tree, "sync", self._register_commands):
            await super().start()

    async def _register_commands(self):
        if SimulatedDiscord._commands is None:
            tree = self.bot.tree
            SimulatedDiscord._commands = [each.to_dict(tree) for each in tree.get_commands()]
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
