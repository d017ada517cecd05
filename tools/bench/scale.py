"""A million entries: everyday commands, and the upgrade from release 1.0.0."""

import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median

from bot.store.migrate import migrate
from tools.bench.rig import (
    CHECK,
    GUILDS,
    SEEDED_ENTRIES,
    Rig,
    count_entries,
    grown,
    rig,
    side_by_side,
    sqlite_in,
)
from tools.bench.targets import report_ratio
from tools.campaign import repeat_entry
from tools.loopback import payloads
from tools.loopback.standin import AUTOCOMPLETE, GUILD

ROUNDS = 100

_FIRST_RELEASE = Path(__file__).parents[2] / "tests/fixtures/released/1.0.0/database.sql"
_OTHERS = {guild: 900 + (place < 900) for place, guild in enumerate(GUILDS[1:])}


async def scale(seeded: Path) -> None:
    small = grown(seeded, "small", {GUILD: 1000 - SEEDED_ENTRIES})
    large = grown(seeded, "large", {GUILD: 100_000 - SEEDED_ENTRIES, **_OTHERS})
    await large_against_small(small, large)


async def upgrade(folder: Path) -> None:
    path = folder / "data/grunt.db"
    path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(_FIRST_RELEASE.read_text("utf-8"))
        first_check = "SELECT guild_id, min(number) FROM entries WHERE kind = 'check'"
        guild, number = db.execute(first_check).fetchone()
    repeat_entry(str(path), guild, number, {guild: 100_000, **_OTHERS})
    began = time.perf_counter()
    await migrate(sqlite_in(folder))
    seconds = time.perf_counter() - began
    print(f"Upgrading {count_entries(folder):,} entries from release 1.0.0: {seconds:.0f} s")


async def everyday(r: Rig) -> dict[str, float]:
    user = next(r.players)
    check = await r.ask(r.command("check", CHECK, user), "blessings · #")
    log = await r.ask(r.command("log", {}, user), "Older")
    own_log = await r.ask(r.command("log", {"character": "Hero 0"}, user), "Older")
    question = await r.ask(r.command("undo", {}, user), "Confirm")
    undo = await r.ask(r.click(question, "Confirm"), "Done", messages=2)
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
    fewer, more = count_entries(small), count_entries(large)
    bots = {"small": rig(small, guilds=1000), "large": rig(large, guilds=1000)}
    async with side_by_side(bots) as rigs:
        for _ in range(ROUNDS):
            for place, r in enumerate(rigs.values()):
                for name, seconds in (await everyday(r)).items():
                    times[name][place].append(seconds * 1000)
    for name, (few, many) in times.items():
        what = f"{name} among {more:,} entries, in {median(many):.1f} ms"
        report_ratio(what, median(many) / median(few), f"one among {fewer:,}", most=1.2)
