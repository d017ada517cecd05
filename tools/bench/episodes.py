"""The cost of a step of an episode, in checks, in a new campaign and after 100,000 entries."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from tools.bench.rig import CHECK, PLAYERS, SEEDED_ENTRIES, Rig, count_entries, grown, rig
from tools.loopback.standin import GUILD

ROUNDS = 5
CHECKS = 400
# A game lasts this many steps, which keeps its player under the limit on commands.
STEPS = 24
GAMES = 3

# The button of each kind of step, and what a scene needs for it to lead on.
_KINDS = {
    "Go on": 'next = "{0}"',
    "Left": 'choices = [{{ label = "Left", to = "{0}" }}, {{ label = "Right", to = "{0}" }}]',
    "Roll": 'check = {{ ability = "knit", success = "{0}", failure = "{0}" }}',
}


def _episode(label: str) -> bytes:
    """A row of scenes of one kind, each with a full text and an effect."""
    text, effects = "The road goes on. " * 25, "effects = { items = { Drachmas = 1 } }"
    steps = [*(_KINDS[label].format(n + 1) for n in range(STEPS + 1)), 'end = "mixed"']
    scenes = (
        f'[scenes.{n}]\ntitle = "Mile {n}"\ntext = "{text}"\n{effects}\n{step}'
        for n, step in enumerate(steps)
    )
    return "\n".join([f'title = "{label}"\nstart = "0"', *scenes]).encode()


async def episodes(seeded: Path) -> None:
    sizes = {"new": 0, "long": 100_000 - SEEDED_ENTRIES}
    folders = [
        grown(seeded, f"episodes-{n}", {GUILD: more} if more else {}) for n, more in sizes.items()
    ]
    entries, costs = list(map(count_entries, folders)), defaultdict(list)
    async with AsyncExitStack() as stack:
        rigs = [await stack.enter_async_context(rig(folder)) for folder in folders]
        for _ in range(ROUNDS):
            for size, r in zip(entries, rigs, strict=True):
                check = await _check(r)
                for label in _KINDS:
                    costs[label, size].append(await _step(r, label) / check)
    for (label, size), ratios in sorted(costs.items()):
        print(f"A step by {label}, after {size:,} entries: {median(ratios):.1f}x a /check")


async def _check(r: Rig) -> float:
    began = r.bot.processor_seconds()
    for _ in range(CHECKS):
        await r.ask(r.command("check", CHECK), "HP")
    return (r.bot.processor_seconds() - began) / CHECKS


async def _step(r: Rig, label: str) -> float:
    """From a click to the next scene, posted, with the old one redrawn."""
    file = r.discord.upload("episode.toml", _episode(label))
    await r.ask(r.command("episode add", {"file": file}), "Added")
    spent = 0.0
    for _ in range(GAMES):
        hero = {"template": "Eteus", "name": "Walker"}  # who holds nothing to burn
        user = next(r.players) + PLAYERS
        await r.ask(r.command("hero pregen", hero, user), "Walker")
        card = await r.ask(r.command("episode start", {"name": label}, user), "Play alone")
        card = await r.ask(r.click(card, "Play alone"), "Mile 0")
        began = r.bot.processor_seconds()
        for mile in range(1, STEPS + 1):
            card.messages[:] = card.messages[-1:]
            card = await r.ask(r.click(card, label), f"Mile {mile}")
        await asyncio.sleep(0.05)
        spent += r.bot.processor_seconds() - began
        await r.ask(r.command("episode stop", {}, user), "Stopped")
    return spent / GAMES / STEPS
