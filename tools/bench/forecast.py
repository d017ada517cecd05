"""The cost of a forecast, and what the largest does to another server."""

from pathlib import Path
from statistics import median

from tools.bench.neighbours import NEIGHBOUR, watching
from tools.bench.rig import Rig, grown, rig
from tools.loopback.payloads import Json
from tools.loopback.standin import PLAYER, Exchange

ROUNDS = 3


async def forecast(seeded: Path) -> None:
    async with rig(grown(seeded, "forecast", {}), guilds=2) as r:
        await r.ask(r.command("hero pregen", {"template": "Eteus"}, guild=NEIGHBOUR), "Eteus")
        tools = await _battle(r, 4, {"name": "Spearman", "count": 6})
        await _print_cost(r, "4 against 6", tools)
        await r.ask(r.click(await r.ask(r.command("battle end"), "Confirm"), "Confirm"), "ends")
        # Nobody can be hurt much, so that most plays go the full 50 rounds.
        for n in range(4, 24):
            wall = {"name": "Wall", "protection": 9}
            await r.ask(r.command("gear armour", wall, PLAYER + n), "Wall")
        foes = {"name": "Ogre", "body": 54, "weapon": 0, "armour": 9, "count": 20}
        tools = await _battle(r, 20, foes, first=4)
        await _print_cost(r, "20 against 20, who cannot win", tools)
        async with watching(r, "The same"):
            await r.ask(r.click(tools, "Forecast"), "Heroes win")


async def _battle(r: Rig, heroes: int, foes: Json, first: int = 0) -> Exchange:
    """Returns its GM tools."""
    players = " ".join(f"<@{PLAYER + n}>" for n in range(first, first + heroes))
    board = await r.ask(r.command("battle start", {"players": players}), "Round 1")
    await r.ask(r.command("gm foe", foes), "Forecast")
    return await r.ask(r.click(board, "GM tools"), "Forecast")


async def _print_cost(r: Rig, what: str, tools: Exchange) -> None:
    seconds = []
    for _ in range(ROUNDS):
        began = await r.seconds_spent()
        await r.ask(r.click(tools, "Forecast"), "Heroes win")
        seconds.append(await r.seconds_spent() - began)
    print(f"Processor time for a forecast of {what}: {median(seconds):.2f} s")
