"""The checker against release 2.0.0's, and what a test of the largest file does to a neighbour."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from bot.formats.episode_file.reading import MOST_SCENES
from bot.formats.episode_file.source import SIZE_LIMIT
from tools.bench.neighbours import NEIGHBOUR, watching
from tools.bench.release import RELEASE, released_code
from tools.bench.rig import ROOT, grown, rig
from tools.bench.targets import report

ROUNDS = 3
PLAYS = 1000

_COMMAND = "import sys, bot.cli; sys.exit(bot.cli.main())"


async def checker(seeded: Path) -> None:
    if release := released_code(seeded):
        _against_the_release(release)
    async with rig(grown(seeded, "checker", {}), guilds=2) as r:
        await r.ask(r.command("hero pregen", {"template": "Eteus"}, guild=NEIGHBOUR), "Eteus")
        file = largest_file()
        upload = {"file": r.discord.upload("largest.toml", file)}
        async with watching(r, f"/episode add of {len(file) // 1024:,} KiB"):
            added = await r.ask(r.command("episode add", upload), "Test it")
        async with watching(r, "Test it, of the same", most=0.25):
            await r.ask(r.click(added, "Test it"), "Tested")


def _against_the_release(folder: Path) -> None:
    story = folder / "bot/episodes/the-granicus.toml"
    rounds = [[_seconds(root, story, PLAYS) for root in (folder, ROOT)] for _ in range(ROUNDS)]
    then, now = map(median, zip(*rounds, strict=True))
    report(
        f"The Granicus, {2 * PLAYS:,} plays on two cores: {now:.1f} s, "
        f"and {then:.1f} s in {RELEASE}: {then / now:.2f} times as fast",
        "at least 1.5",
        is_met=then / now >= 1.5,
    )


def _seconds(root: Path, story: Path, plays: int) -> float:
    """The whole command, as an author waits for it."""
    two_cores = sorted(os.sched_getaffinity(0))[:2]
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-c", _COMMAND, "episode", "check", story, "--plays", str(plays)],
        cwd=root,
        env=os.environ | {"PYTHONPATH": str(root)},
        preexec_fn=lambda: os.sched_setaffinity(0, two_cores),
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - began


def largest_file() -> bytes:
    """As many scenes and bytes as are taken: choices that skip ahead, and a battle in every ten."""
    last = MOST_SCENES - 1

    def way_on(place: int) -> str:
        if place == last:
            return 'end = "victory"'
        if place % 10 == 5:
            ends = f'win = "{place + 1}", lose = "{place + 2}"'
            return f"battle = {{ per_hero = {{ raider = 1 }}, deadly = false, {ends} }}"
        ahead = (min(last, place + step) for step in range(1, 6))
        choices = (f'{{ label = "Way {n}", to = "{key}" }}' for n, key in enumerate(ahead))
        return f"choices = [{', '.join(choices)}]"

    def file(text: str) -> bytes:
        head = 'title = "Largest"\nheroes = [1, 20]\nstart = "0"\n'
        cast = '[cast.raider]\nname = "Raider"\nbody = 9\n'
        scenes = (
            f'[scenes.{n}]\ntitle = "Mile {n}"\ntext = "{text}"\n'
            f"effects = {{ rest = true }}\n{way_on(n)}\n"
            for n in range(MOST_SCENES)
        )
        return "".join([head, cast, *scenes]).encode()

    room = (SIZE_LIMIT - len(file(""))) // MOST_SCENES
    return file(("and the road goes on " * room)[:room])
