"""The benchmark of /recap and /chronicle."""

import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median

from tools.bench.rig import CHECK, PLAYERS, Rig, count_entries, grown, rig
from tools.loopback.standin import GUILD, PLAYER

SESSION = 300
RECAPS = 60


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


async def story(seeded: Path) -> None:
    small, medium, large = (with_a_past(seeded, size) for size in (1000, 10_000, 100_000))
    async with AsyncExitStack() as stack:
        rigs = [await stack.enter_async_context(rig(each)) for each in (small, large)]
        for r in rigs:
            await play_a_session(r)
        times: list[list[float]] = [[], []]
        # Each is a newcomer, who has missed every session.
        for user in range(PLAYER + PLAYERS, PLAYER + PLAYERS + RECAPS):
            for r, taken in zip(rigs, times, strict=True):
                recap = await r.ask(r.command("recap", {}, user), f"{SESSION} rolls")
                taken.append(recap.answered_after * 1000)
    few, many = map(median, times)
    print(
        f"/recap of {SESSION} entries, after 100,000 against 1,000: "
        f"{many:.1f} ms, {few:.1f} ms: {many / few:.2f}x"
    )

    for folder in (medium, large):
        entries, others = count_entries(folder), []
        async with rig(folder) as r:
            writing = await r.discord.send(r.command("chronicle"))
            while not writing.answered.is_set():
                check = await r.ask(r.command("check", CHECK), "HP")
                others.append(check.acknowledged_after or 0)
                await asyncio.sleep(0.05)
        if b"The company marched on." not in writing.file:
            raise RuntimeError(f"expected a chronicle in {writing.text}")
        seconds = writing.answered_after
        print(
            f"/chronicle of {entries:,} entries: {seconds:.1f} s, "
            f"{seconds / entries * 1e6:.0f} µs an entry, {len(writing.file) / 2**20:.1f} MB; "
            f"{len(others)} checks meanwhile, the slowest acknowledged after {max(others):.2f} s"
        )
