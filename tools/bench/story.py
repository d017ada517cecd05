"""The benchmark of /recap and /chronicle."""

import sqlite3
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path

from tools.bench.rig import CHECK, PLAYERS, Rig, count_entries, grown, rig, side_by_side
from tools.bench.targets import report_ratio
from tools.bench.turns import take_turns
from tools.loopback.standin import GUILD, PLAYER

SESSION = 300
RECAPS = 30

# Each has missed every session.
_newcomers = count(PLAYER + PLAYERS)


def with_a_past(seeded: Path, entries: int) -> Path:
    """Weekly sittings of 300 entries, in which one copy of the check in twenty is made a note."""
    own = count_entries(seeded)
    folder = grown(seeded, f"story-{entries}", {GUILD: entries - own})
    with closing(sqlite3.connect(folder / "data/grunt.db")) as db, db:
        week = 7 * 24 * 3600
        db.execute(
            "UPDATE entries SET at = at - ? * (1 + (? - number) / ?)", (week, entries, SESSION)
        )
        db.execute(
            "UPDATE entries SET kind = 'note', text = 'The company marched on.', details = '{}', "
            "parts = '[]' WHERE number > ? AND number % 20 = 0",
            (own,),
        )
    return folder


async def play_a_session(r: Rig) -> None:
    await r.ask(r.command("session start"), "begins")
    await r.ask(r.command("gm note", {"text": "They set out."}), "set out")
    for _ in range(SESSION):
        await r.ask(r.command("check", CHECK), "HP")
    await r.ask(r.command("session end"), f"{SESSION} rolls")


async def _recap(r: Rig) -> float:
    recap = await r.ask(r.command("recap", {}, next(_newcomers)), f"{SESSION} rolls")
    return recap.answered_after


async def story(seeded: Path) -> None:
    bots = {"short": rig(with_a_past(seeded, 1000)), "long": rig(with_a_past(seeded, 100_000))}
    async with side_by_side(bots) as rigs:
        for r in rigs.values():
            await play_a_session(r)
        times = await take_turns({name: partial(_recap, r) for name, r in rigs.items()}, RECAPS)
        what = f"/recap of {SESSION} entries after 100,000, in {times.milliseconds('long'):.0f} ms"
        report_ratio(what, times.ratio("long", "short"), "one after 1,000", most=1.2)

        r = rigs["long"]
        writing = await r.ask(r.command("chronicle"), "hronicle")
        if b"The company marched on." not in writing.file:
            raise RuntimeError(f"expected a chronicle in {writing.text}")
        megabytes = len(writing.file) / 2**20
        print(f"/chronicle of 100,000 entries: {writing.answered_after:.1f} s, {megabytes:.1f} MB")
