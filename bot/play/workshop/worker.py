"""Running a test in another process, so that no story can slow the bot or take its memory."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import time
from typing import NamedTuple

from bot.play.core.refusal import Refusal
from rules.episodes.figures import Figures
from rules.episodes.trials import Party
from rules.settings import Settings

log = logging.getLogger(__name__)

# It draws the page, so it belongs to a layer above this one, and is known here only by its name.
PROGRAM = (sys.executable, "-P", "-m", "bot.checker.worker")
PLAYS = 1000
# The worker stops playing in time to draw the page, and is killed in time to say that it was.
SECONDS = 20
SECONDS_TO_PLAY = 12.0
SECONDS_TO_LIVE = 19.0
MEMORY = 512 * 2**20
# The worker's exit code when it runs out of that.
OUT_OF_MEMORY = 3
# For all servers together.
MOST_AT_ONCE = 3

_SECRETS = ("DISCORD_TOKEN", "DATABASE_URL")

_testing: set[int] = set()


class Job(NamedTuple):
    text: str
    # With none, the fewest rolled heroes play, and then the most.
    party: Party | None
    settings: Settings
    plays: int
    memory: int
    # By the wall clock, which both processes share.
    play_until: float
    # The id of the process that waits for it.
    bot: int


class Report(NamedTuple):
    title: str
    parties: list[Figures]
    # Whether time ran out before all the plays were played.
    is_cut_short: bool
    page: bytes


class Refused(NamedTuple):
    why: str


async def run_test(guild_id: int, text: str, party: Party | None, settings: Settings) -> Report:
    """Test an episode's text, one at a time for a server. No process outlives the call."""
    if guild_id in _testing:
        raise Refusal(f"A test is running in this server: try again in {SECONDS} seconds.")
    if len(_testing) >= MOST_AT_ONCE:
        raise Refusal(f"The bot is busy with other servers' tests: try again in {SECONDS} seconds.")
    _testing.add(guild_id)
    try:
        job = Job(text, party, settings, PLAYS, MEMORY, time.time() + SECONDS_TO_PLAY, os.getpid())
        answer = await _in_a_worker(job)
    finally:
        _testing.discard(guild_id)
    if isinstance(answer, Refused):
        raise Refusal(answer.why)
    return answer


async def _in_a_worker(job: Job) -> Report | Refused:
    with _start() as worker:
        try:
            output, errors = await asyncio.to_thread(
                worker.communicate, pickle.dumps(job), SECONDS_TO_LIVE
            )
        except subprocess.TimeoutExpired:
            return Refused(
                f"The test was stopped at its limit of {SECONDS} seconds. The story may go round "
                "in circles, or the bot may be busy: look for a loop with no way out, or try again."
            )
        finally:
            worker.kill()
    if worker.returncode == OUT_OF_MEMORY:
        return Refused(
            f"The test ran out of its {job.memory // 2**20} MiB of memory: "
            "look for a loop with no way out, or test a shorter story."
        )
    if worker.returncode:
        last_words = errors.decode(errors="replace")[-2000:]
        log.warning("A test's worker died, with code %s. %s", worker.returncode, last_words)
        return Refused(
            "The process that was playing the story died: try again, "
            "and tell whoever hosts the bot if it dies again."
        )
    answer: Report | Refused = pickle.loads(output)  # noqa: S301 - from our own program
    return answer


def _start() -> subprocess.Popen[bytes]:
    """Not asyncio's own subprocess, which the bot's event loop lacks on Windows."""
    environment = {name: value for name, value in os.environ.items() if name not in _SECRETS}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    pipe = subprocess.PIPE
    return subprocess.Popen(PROGRAM, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)  # noqa: S603 - no input is in it
