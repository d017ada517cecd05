"""`make bench`: real bot processes against the stand-in Discord. Linux only: it reads /proc."""

import asyncio
import gzip
import json
import os
import platform
import shutil
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

from tools.campaign import repeat_entry
from tools.loopback import payloads
from tools.loopback.process import BotProcess, until
from tools.loopback.standin import AUTOCOMPLETE, GUILD, PLAYER, Exchange, StandIn

PLAYERS = 300
ROUNDS = 7
GUILDS = [GUILD + (n << 22) for n in range(1000)]
CHECK = {"ability": "knit"}


@dataclass
class Rig:
    discord: StandIn
    bot: BotProcess
    # Taking turns keeps every player under the rate limit.
    players: Iterator[int] = field(default_factory=lambda: cycle(range(PLAYER, PLAYER + PLAYERS)))

    def command(self, name: str, options: dict[str, Any] | None = None, user: int = 0) -> Exchange:
        return self.discord.command(name, options, user=user or next(self.players), gm=True)

    async def ask(self, exchange: Exchange, expected: str) -> Exchange:
        await self.discord.ask(exchange, 300)
        if expected not in exchange.text:
            raise RuntimeError(f"expected {expected!r} in {exchange.text}")
        return exchange


@asynccontextmanager
async def rig(folder: Path, module: str = "bot.cli", guilds: int = 1) -> AsyncIterator[Rig]:
    folder.mkdir(exist_ok=True)
    async with (
        StandIn(GUILDS[:guilds]) as discord,
        BotProcess(discord, folder, module=module) as bot,
    ):
        await asyncio.sleep(3)  # discord.py waits two seconds for its guilds
        yield Rig(discord, bot)


async def seed(folder: Path) -> None:
    """300 heroes with 99 blessings each, so that every check changes a sheet."""
    async with rig(folder) as r:
        for n in range(PLAYERS):
            name = f"Hero {n}"
            await r.ask(r.command("hero pregen", {"template": "Eteus", "name": name}), name)
            gift = {"character": name, "what": "blessings", "amount": 99}
            await r.ask(r.command("gm adjust", gift, PLAYER + n), "99")
        await r.ask(r.command("check", CHECK), "blessings")
        await r.bot.stop()


def grown(small: Path, name: str, times: dict[int, int]) -> Path:
    folder = shutil.copytree(small, small.with_name(name))
    repeat_entry(str(folder / "data/grunt.db"), GUILD, 2 * PLAYERS + 1, times)
    return folder


def count_entries(folder: Path) -> int:
    with closing(sqlite3.connect(folder / "data/grunt.db")) as db:
        return int(db.execute("SELECT count(*) FROM entries").fetchone()[0])


async def against_the_floor(folder: Path) -> None:
    async with rig(folder.with_name("floor"), "tools.loopback.floor") as floor, rig(folder) as ours:
        costs = defaultdict(list)
        for _ in range(ROUNDS):
            for name, r, expected in (("floor", floor, "HP"), ("ours", ours, "blessings · #")):
                before = r.bot.processor_seconds()
                for _ in range(900):
                    await r.ask(r.command("check", CHECK), expected)
                costs[name].append((r.bot.processor_seconds() - before) / 900 * 1000)
        cost, base = median(costs["ours"]), median(costs["floor"])
        print(f"Processor time for /check: {cost:.2f} ms, floor {base:.2f} ms: {cost / base:.1f}x")

        entries, slowest = count_entries(folder), []
        for r in (floor, ours):
            crowd = [r.command("check", CHECK) for _ in range(300)]
            await asyncio.gather(*(r.ask(exchange, "HP") for exchange in crowd))
            slowest.append(max(exchange.acknowledged_after or 0 for exchange in crowd))
        print(
            f"300 at once: all answered, {count_entries(folder) - entries} stored, "
            f"last acknowledged after {slowest[1]:.2f} s, floor {slowest[0]:.2f} s"
        )
        peak, base = ours.bot.peak_megabytes(), floor.bot.peak_megabytes()
        print(f"Peak memory: {peak:.0f} MB, floor {base:.0f} MB: {peak / base:.1f}x")


async def everyday(r: Rig) -> dict[str, float]:
    user = next(r.players)
    check = await r.ask(r.command("check", CHECK, user), "blessings · #")
    log = await r.ask(r.command("log", {}, user), "Older")
    own_log = await r.ask(r.command("log", {"character": "Hero 0"}, user), "Older")
    question = await r.ask(r.command("undo", {}, user), "Confirm")
    undo = await r.ask(r.discord.click(question.control("Confirm"), user=user, gm=True), "Done")
    await until(lambda: len(undo.messages) == 2)
    typing = payloads.command("check", {"character": "her"}, focused="character")
    names = await r.ask(r.discord.prepare(AUTOCOMPLETE, typing, user=user, gm=True), "Hero")
    return {
        "/check": check.answered_after,
        "/log": log.answered_after,
        "/log character": own_log.answered_after,
        "/undo and Confirm": question.answered_after + undo.answered_after,
        "autocomplete": names.answered_after,
    }


async def large_against_small(small: Path, large: Path) -> None:
    times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    sizes = f"{count_entries(large):,} entries against {count_entries(small):,}"
    async with AsyncExitStack() as stack:
        rigs = [await stack.enter_async_context(rig(each, guilds=1000)) for each in (small, large)]
        for _ in range(300):
            for place, r in enumerate(rigs):
                for name, seconds in (await everyday(r)).items():
                    times[name][place].append(seconds * 1000)
    for name, (few, many) in times.items():
        ratio = median(many) / median(few)
        print(f"{name}, {sizes}: {median(many):.2f} ms, {median(few):.2f} ms: {ratio:.2f}x")


async def export(folder: Path) -> None:
    async with rig(folder, guilds=1000) as r:
        before, others = r.bot.peak_megabytes(), []
        exporting = await r.discord.send(r.command("table export"))
        while not exporting.answered.is_set():
            others.append((await r.ask(r.command("check", CHECK), "HP")).acknowledged_after or 0)
            await asyncio.sleep(0.05)
        growth = r.bot.peak_megabytes() - before
    zipped = exporting.file[:1] != b"{"
    journal = json.loads(gzip.decompress(exporting.file) if zipped else exporting.file)["journal"]
    print(
        f"Export of {len(journal):,} entries: {exporting.answered_after:.1f} s, {growth:+.0f} MB; "
        f"{len(others)} checks meanwhile, the slowest acknowledged after {max(others):.2f} s"
    )


async def main() -> None:
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{versions}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        seeded = Path(scratch, "seeded")
        await seed(seeded)
        own = 2 * PLAYERS + 1
        others = {guild: 900 + (place < 900) for place, guild in enumerate(GUILDS[1:])}
        small = grown(seeded, "small", {GUILD: 1000 - own})
        medium = grown(seeded, "medium", {GUILD: 10_000 - own})
        large = grown(seeded, "large", {GUILD: 100_000 - own, **others})
        await against_the_floor(seeded)
        await large_against_small(small, large)
        await export(medium)
        await export(large)


if __name__ == "__main__":
    asyncio.run(main())
