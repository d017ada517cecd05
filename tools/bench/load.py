"""Beside the floors: the cost of a roll, a burst, memory. And a locked database."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median

from sqlalchemy import text

from bot.store.engines import async_engine
from tools.bench.rig import CHECK, GUILDS, Rig, grown, rig
from tools.loopback.process import until
from tools.loopback.standin import PLAYER

ROUNDS = 7
CHECKS = 900
BURST = 2000
LOCKED_SECONDS = 20


async def load(seeded: Path, *, on_postgres: bool) -> None:
    folder = grown(seeded, f"load-{on_postgres}", {})
    async with (
        rig(seeded.with_name("floor"), "tools.loopback.floor") as floor,
        rig(seeded.with_name("synced"), "tools.loopback.synced_floor") as synced,
        rig(folder, guilds=40, on_postgres=on_postgres) as ours,
    ):
        cost = await _cost_of_a_check(floor, synced, ours)
        _print_memory("after the checks", floor, ours)
        await _burst(floor, ours)
        _print_memory("after the burst", floor, ours)
        await _foes_turn(ours, cost)
        await _locked(ours)


async def _cost_of_a_check(floor: Rig, synced: Rig, ours: Rig) -> float:
    costs = defaultdict(list)
    for _ in range(ROUNDS):
        for name, r, expected in (
            ("floor", floor, "HP"),
            ("synced floor", synced, "HP"),
            ("ours", ours, "blessings · #"),
        ):
            before = r.bot.processor_seconds()
            for _ in range(CHECKS):
                await r.ask(r.command("check", CHECK), expected)
            costs[name].append((r.bot.processor_seconds() - before) / CHECKS * 1000)
    cost = median(costs["ours"])
    print(f"Processor time for /check: {cost:.2f} ms")
    for name in ("floor", "synced floor"):
        ratios = [own / base for own, base in zip(costs["ours"], costs[name], strict=True)]
        base, spread = median(costs[name]), f"{min(ratios):.1f} to {max(ratios):.1f} by round"
        print(f"The {name}: {base:.2f} ms, so ours is {cost / base:.1f}x ({spread})")
    return cost


def _print_memory(when: str, floor: Rig, ours: Rig) -> None:
    peak, base = ours.bot.peak_megabytes(), floor.bot.peak_megabytes()
    print(f"Peak memory {when}: {peak:.0f} MB, floor {base:.0f} MB: {peak / base:.1f}x")


async def _burst(floor: Rig, ours: Rig) -> None:
    stored = await ours.count_entries()
    for name, r in (("floor", floor), ("ours", ours)):
        await asyncio.sleep(10)  # for the rate limit to lapse
        crowd = [r.command("check", CHECK) for _ in range(BURST)]
        for exchange in crowd:
            await r.discord.send(exchange)
        await asyncio.sleep(3)
        waits = [each.acknowledged_after for each in crowd if each.acknowledged_after is not None]
        with suppress(TimeoutError):
            await until(lambda: sum(e.answered.is_set() for e in crowd) == len(waits))  # noqa: B023
        print(
            f"{BURST:,} at once, {name}: {len(waits):,} acknowledged within 3 s, the last after "
            f"{max(waits):.2f} s; all answered after {max(e.answered_after for e in crowd):.1f} s"
        )
    await asyncio.sleep(2)
    unseen = await ours.count_entries() - stored - sum("HP" in each.text for each in crowd)
    print(f"Of those, played but never shown: {unseen}")


async def _foes_turn(r: Rig, check: float) -> None:
    """Four heroes who cannot be hurt much, against 36."""
    turns, spent = 20, 0.0
    board = await r.ask(r.command("battle start"), "Round 1")
    await r.ask(r.command("gm foe", {"name": "Rat", "body": 9, "weapon": 0, "count": 36}), "Rat 36")
    for n in range(4):
        await r.ask(r.command("gear armour", {"name": "Wall", "protection": 9}, PLAYER + n), "Wall")
        await r.ask(r.command("battle add", {"character": f"Hero {n}"}), "Hero")
    for number in range(1, turns + 1):
        before = r.bot.processor_seconds()
        await r.ask(
            r.discord.click(board.control("Foes act"), user=next(r.players), gm=True), "held back"
        )
        await asyncio.sleep(0.05)
        spent += r.bot.processor_seconds() - before
        await r.ask(r.command("gm rest"), "")
        tools = await r.ask(
            r.click(await r.ask(r.command("battle status"), "Round"), "GM tools"), "Next round"
        )
        board = await r.ask(r.click(tools, "Next round"), f"Round {number + 1}")
        board.messages[:] = board.messages[-1:]
    cost = spent / turns * 1000
    print(f"Processor time for a foes' turn of 36: {cost:.0f} ms: {cost / check:.0f}x a /check")


async def _locked(r: Rig) -> None:
    """40 commands from 40 servers as the lock begins, and 40 from one server halfway through."""
    stored, engine, began = (
        await r.count_entries(),
        async_engine(r.url, migrating=True),
        time.monotonic(),
    )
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
    print(
        f"A database locked for {LOCKED_SECONDS} s: {told} of {len(rolls)} told, the last after "
        f"{max(each.answered_after for each in rolls):.1f} s; {played} played"
    )
