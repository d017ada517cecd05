"""The bot in a process that is forked with its imports done, which saves most of a start.

test_soak.py and test_demo.py start it from nothing.
"""

import asyncio
import gc
import multiprocessing
import os
from contextlib import suppress

from tools.loopback import process
from tools.loopback.launch import launch

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["bot.host_commands", "alembic.command", __name__])


def _run(folder, environment, log, port, module, arguments):
    gc.freeze()  # else a collection would copy all the memory that the fork shares
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for output in (1, 2):
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), output)
    launch(port, module, arguments)


class _Fork(_FORKS.Process):
    """With the names that asyncio's processes have."""

    @property
    def returncode(self):
        return self.exitcode

    def send_signal(self, signal):
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal)

    async def wait(self):
        await process.until(lambda: self.exitcode is not None)
        return self.exitcode


class BotProcess(process.BotProcess):
    async def spawn(self, *arguments):
        place = self._folder, self._environment, self._log.name
        command = self._discord.port, self._module, list(arguments or ["run"])
        self._process = _Fork(target=_run, args=(*place, *command), daemon=True)
        await asyncio.to_thread(self._process.start)
        return self
