"""`python -m tools.bench [PART...]`. With GRUNT_TEST_POSTGRES set, PostgreSQL is measured too."""

import asyncio
import os
import platform
import sqlite3
import sys
import tempfile
import time
import traceback
from collections.abc import Awaitable, Callable
from pathlib import Path

from tools.bench.burst import burst
from tools.bench.check import check
from tools.bench.checker import checker
from tools.bench.deadlines import deadlines
from tools.bench.episode_files import episode_files
from tools.bench.episodes import episodes
from tools.bench.forecast import forecast
from tools.bench.memory import memory
from tools.bench.moving import moving
from tools.bench.neighbours import neighbours
from tools.bench.release import check_out, compile_code
from tools.bench.rig import POSTGRES, ROOT, seed
from tools.bench.scale import scale, upgrade
from tools.bench.story import story
from tools.bench.targets import missed, report

# Each takes the folder of a seeded database.
PARTS: dict[str, Callable[[Path], Awaitable[None]]] = {
    "check": lambda seeded: check(seeded, on_postgres=False),
    "memory": memory,
    "burst": lambda seeded: burst(seeded, on_postgres=False),
    "neighbours": lambda seeded: neighbours(seeded.parent, on_postgres=False),
    "forecast": forecast,
    "deadlines": deadlines,
    "episodes": episodes,
    "episode-files": episode_files,
    "checker": checker,
    "scale": scale,
    "upgrade": lambda seeded: upgrade(seeded.with_name("upgrade")),
    "moving": moving,
    "story": story,
}
if POSTGRES:
    PARTS["postgres-check"] = lambda seeded: check(seeded, on_postgres=True)
    PARTS["postgres-burst"] = lambda seeded: burst(seeded, on_postgres=True)
    PARTS["postgres-neighbours"] = lambda seeded: neighbours(seeded.parent, on_postgres=True)


async def main(names: list[str]) -> int:
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{versions}, {os.cpu_count()} cores")
    compile_code(ROOT)
    with tempfile.TemporaryDirectory() as scratch:
        seeded = Path(scratch, "seeded")
        await asyncio.gather(seed(seeded), check_out(seeded))
        for name in names:
            print(f"\n== {name}")
            began = time.monotonic()
            try:
                await PARTS[name](seeded)
            except Exception:  # noqa: BLE001 - the other parts are still worth having
                traceback.print_exc()
                report(f"The part {name} failed", "it runs to its end", is_met=False)
            print(f"({name} took {time.monotonic() - began:.0f} s)")
    print(f"\nTargets missed: {len(missed)}", *missed, sep="\n")
    return int(bool(missed))


if __name__ == "__main__":
    if set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    sys.exit(asyncio.run(main(sys.argv[1:] or list(PARTS))))
