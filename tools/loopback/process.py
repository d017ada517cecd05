"""A bot as a child process, aimed at a stand-in."""

import asyncio
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from tools.loopback.standin import TOKEN, StandIn

_ROOT = Path(__file__).parents[2]
_SETTINGS = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "SHARD_COUNT",
    "SHARD_IDS",
    "LOG_LEVEL",
    "CONTACT_URL",
    "PRIVACY_URL",
)


async def until(condition: Callable[[], object], seconds: float = 60) -> None:
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)


class BotProcess:
    """`grunt-bot run` in `folder`, with none of the caller's own settings."""

    def __init__(
        self, discord: StandIn, folder: Path, *, module: str = "bot.cli", **settings: str
    ) -> None:
        self._discord, self._folder, self._module = discord, folder, module
        inherited = {name: value for name, value in os.environ.items() if name not in _SETTINGS}
        self._environment = (
            inherited | {"PYTHONPATH": str(_ROOT), "DISCORD_TOKEN": TOKEN} | settings
        )
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115 - lives as long as this does

    @property
    def log(self) -> str:
        return Path(self._log.name).read_text()

    @property
    def pid(self) -> int:
        return self._process.pid

    async def spawn(self, *arguments: str) -> Self:
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tools.loopback.launch", str(self._discord.port), self._module),
            *(arguments or ["run"]),
            cwd=self._folder,
            env=self._environment,
            stdout=self._log,
            stderr=self._log,
        )
        return self

    async def connected(self) -> Self:
        await until(lambda: "has connected" in self.log or self._process.returncode is not None)
        if self._process.returncode is not None:
            raise RuntimeError(f"the bot did not start:\n{self.log}")
        return self

    async def exit_code(self) -> int:
        return await asyncio.wait_for(self._process.wait(), 60)

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        if self._process.returncode is None:
            self._process.send_signal(how)
        return await self.exit_code()

    async def __aenter__(self) -> Self:
        return await (await self.spawn()).connected()

    async def __aexit__(self, *_: object) -> None:
        await self.stop(signal.SIGKILL)

    def processor_seconds(self) -> float:
        """Of all its threads. /proc counts in hundredths, which is too coarse for a short turn."""
        # What clock_getcpuclockid gives on Linux. Python does not offer that call.
        clock = ~self.pid << 3 | 2
        return time.clock_gettime(clock)

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024
