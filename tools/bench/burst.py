"""Thousands of commands at once, and a locked database."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from sqlalchemy import text

from bot.store.engines import async_engine
from tools.bench.memory import report_memory
from tools.bench.release import released_rig
from tools.bench.rig import CHECK, GUILDS, Rig, grown, rig, side_by_side
from tools.bench.targets import report
from tools.loopback.process import until
from tools.loopback.standin import DEADLINE_SECONDS, Exchange, StandIn

BURST = 2000
LOCKED_SECONDS = 10


async def burst(seeded: Path, *, on_postgres: bool) -> None:
    # The plain stand-in leaves more of the machine to the bot.
    folder = grown(seeded, f"burst-{on_postgres}", {})
    bots = {
        "the floor": rig(seeded.with_name("floor"), "tools.loopback.floor", stand_in=StandIn),
        "ours": rig(folder, guilds=40, on_postgres=on_postgres, stand_in=StandIn),
    }
    release = {} if on_postgres else released_rig(seeded, "burst", guilds=40, stand_in=StandIn)
    async with side_by_side(bots | release) as rigs:
        for name, r in rigs.items():
            if name == "ours":
                await _our_burst(r)
            else:
                print(f"{BURST:,} at once, {name}: {_outcome(await _all_at_once(r))}")
        report_memory("after the burst", rigs)
        await _locked(rigs["ours"])


async def _our_burst(r: Rig) -> None:
    stored = await r.count_entries()
    crowd = await _all_at_once(r)
    is_met = all(each.acknowledged_after is not None for each in crowd)
    report(f"{BURST:,} at once: {_outcome(crowd)}", "all acknowledged", is_met=is_met)
    await r.seconds_spent()
    shown = sum("HP" in each.text for each in crowd)
    # One check went before them.
    unseen = await r.count_entries() - stored - 1 - shown
    report(f"Of those, played but never shown: {unseen}", "none", is_met=unseen == 0)


async def _all_at_once(r: Rig) -> list[Exchange]:
    await r.ask(r.command("check", CHECK), "HP")
    crowd = [r.command("check", CHECK) for _ in range(BURST)]
    for exchange in crowd:
        await r.discord.send(exchange)
    await asyncio.sleep(DEADLINE_SECONDS)
    acknowledged = [each for each in crowd if each.acknowledged_after is not None]
    with suppress(TimeoutError):
        await until(lambda: all(each.messages for each in acknowledged))
    return crowd


def _outcome(crowd: list[Exchange]) -> str:
    waits = [each.acknowledged_after for each in crowd if each.acknowledged_after is not None]
    return (
        f"{len(waits):,} acknowledged in time, the last after {max(waits, default=0):.2f} s; "
        f"{sum(bool(each.messages) for each in crowd):,} answered, "
        f"the last after {max(each.answered_after for each in crowd):.1f} s"
    )


async def _locked(r: Rig) -> None:
    """40 commands from 40 servers as the lock begins, and 40 from one server halfway through."""
    stored = await r.count_entries()
    engine, began = async_engine(r.url, migrating=True), time.monotonic()
    async with engine.begin() as connection:
        if connection.dialect.name == "postgresql":
            await connection.execute(text("LOCK TABLE guilds IN EXCLUSIVE MODE"))
        rolls = [
            await r.discord.send(r.command("roll", {"dice": "d6"}, guild=g)) for g in GUILDS[:40]
        ]
        await asyncio.sleep(LOCKED_SECONDS / 2)
        rolls += [await r.discord.send(r.command("check", CHECK)) for _ in range(40)]
        await asyncio.sleep(began + LOCKED_SECONDS - time.monotonic())
    await engine.dispose()
    await asyncio.sleep(2)
    told = sum("nothing was rolled" in each.text for each in rolls)
    played = await r.count_entries() - stored
    report(
        f"A database locked for {LOCKED_SECONDS} s: {told} of {len(rolls)} told, the last after "
        f"{max(each.answered_after for each in rolls):.1f} s; {played} played",
        "all told, and none played",
        is_met=told == len(rolls) and played == 0,
    )
