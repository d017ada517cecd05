"""The cost of a /check, beside the floors and release 2.0.0, and of a foes' turn."""

from functools import partial
from pathlib import Path
from statistics import median

from tools.bench.release import RELEASE, released_rig
from tools.bench.rig import Rig, grown, rig, side_by_side
from tools.bench.targets import report_ratio
from tools.bench.turns import Turn, take_turns
from tools.loopback.standin import PLAYER

ROUNDS = 60
FOES_TURNS = 15

_FLOORS = {"the floor": "tools.loopback.floor", "the synced floor": "tools.loopback.synced_floor"}


async def check(seeded: Path, *, on_postgres: bool) -> None:
    bots = {name: rig(seeded.with_name(name), module) for name, module in _FLOORS.items()}
    bots["ours"] = rig(grown(seeded, f"check-{on_postgres}", {}), on_postgres=on_postgres)
    release = {} if on_postgres else released_rig(seeded, "check")
    async with side_by_side(bots | release) as rigs:
        turns: dict[str, Turn] = {name: r.cost_of_a_check for name, r in rigs.items()}
        turns |= {name: partial(rigs[name].cost_of_a_check, "HP") for name in _FLOORS}
        costs = await take_turns(turns, ROUNDS)
        print(f"Processor time for a /check: {costs.milliseconds('ours'):.2f} ms")
        for name in _FLOORS:
            ratio = costs.ratio("ours", name)
            print(f"A /check: {ratio:.2f} times {name}, of {costs.milliseconds(name):.2f} ms")
        if RELEASE in rigs:
            report_ratio("A /check", costs.ratio("ours", RELEASE), f"{RELEASE}'s", most=1.1)
        await _foes_turn(rigs["ours"])


async def _foes_turn(r: Rig) -> None:
    """Four heroes who cannot be hurt much, against 36."""
    await r.ask(r.command("battle start"), "Round 1")
    await r.ask(r.command("gm foe", {"name": "Rat", "body": 9, "weapon": 0, "count": 36}), "Rat 36")
    for n in range(4):
        await r.ask(r.command("gear armour", {"name": "Wall", "protection": 9}, PLAYER + n), "Wall")
        await r.ask(r.command("battle add", {"character": f"Hero {n}"}), "Hero")
    seconds = []
    for number in range(1, FOES_TURNS + 1):
        board = await r.ask(r.command("battle status"), f"Round {number}")
        began = await r.seconds_spent()
        await r.ask(r.click(board, "Foes act"), "held back")
        seconds.append(await r.seconds_spent() - began)
        await r.ask(r.command("gm rest"), "")
        board = await r.ask(r.command("battle status"), "Round")
        tools = await r.ask(r.click(board, "GM tools"), "Next round")
        await r.ask(r.click(tools, "Next round"), f"Round {number + 1}")
    print(f"Processor time for a turn of 36 foes: {median(seconds) * 1000:.0f} ms")
