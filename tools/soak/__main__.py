"""`python -m tools.soak [--seed N] [--kills N]`."""

import argparse
import asyncio
import random
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from tools.soak.run import soak

FULL_RUN = 200
SPARE_KILLS = 100


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.soak")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--kills", type=int, default=FULL_RUN)
    given = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="grunt-soak-"))
    print(f"Seed {given.seed}, in {folder}", flush=True)
    spare = SPARE_KILLS if given.kills >= FULL_RUN else 0
    report = partial(print, flush=True)
    result = asyncio.run(soak(folder, given.seed, given.kills, report, spare_kills=spare))

    unreached, refused = result.coverage.never_reached(), result.coverage.always_refused()
    print(f"Never reached: {', '.join(unreached) or 'none'}")
    print(f"Reached, but always refused: {', '.join(refused) or 'none'}")
    print(f"Kinds of entry never made: {', '.join(result.coverage.never_recorded()) or 'none'}")
    for fault in result.faults:
        print(f"FAULT: {fault}")
    if result.faults or (given.kills >= FULL_RUN and not result.coverage.is_whole()):
        print(f"Failed. The database, and every move in moves.jsonl, are in {folder}")
        return 1
    shutil.rmtree(folder)
    print("Passed")
    return 0


if __name__ == "__main__":
    sys.exit(main())
