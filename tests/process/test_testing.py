"""A real `grunt-bot run`, and the worker that tests an episode."""

import signal
from contextlib import suppress
from pathlib import Path

from tools.loopback.process import until


def parents():
    """Each running process, and its parent."""
    found = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent, *_ = stat.read_text().rpartition(") ")[2].split()
            if state != "Z":
                found[int(stat.parent.name)] = int(parent)
    return found


async def test_a_second_test_is_refused_and_the_worker_ends_with_the_bot(bot, discord):
    await discord.send(discord.command("episode test", {"name": "The Granicus"}, gm=True))
    await until(lambda: bot.pid in parents().values())
    [worker] = [pid for pid, parent in parents().items() if parent == bot.pid]
    second = await discord.ask(discord.command("episode test", {"name": "The runner"}, gm=True))
    assert "A test is running" in second.text
    await bot.stop(signal.SIGKILL)
    await until(lambda: worker not in parents(), 8)
