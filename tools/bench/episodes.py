"""The cost of an episode's step: against release 2.0.0, a /check, and the size of its file."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from bot.formats.episode_file.reading import MOST_SCENES
from tools.bench.release import RELEASE, released_rig
from tools.bench.rig import PLAYERS, SEEDED_ENTRIES, Rig, grown, rig, side_by_side
from tools.bench.targets import report_ratio
from tools.bench.turns import Costs, Turn, take_turns
from tools.loopback.standin import GUILD, PLAYER, Exchange

ROUNDS = 13
# With its gate and its end, a walk of this many steps fills a file of 10 scenes.
STEPS = 7
# How many scenes a game that takes the long way has visited before its walk.
VISITED = 500

_TEXT = f'text = "{"The road goes on. " * 25}"'
_COIN = "items = { Drachmas = 1 }"
_OFFERS = ", ".join(f'{{ label = "Coin {n}", effects = {{ {_COIN} }} }}' for n in range(STEPS))
# Each kind of step, and what a scene needs for it. NEXT stands for the scene that follows.
_KINDS = {
    "Go on": 'next = "NEXT"',
    "a choice": 'choices = [{ label = "Left", to = "NEXT" }, { label = "Right", to = "NEXT" }]',
    "a roll": 'check = { ability = "knit", success = "NEXT", failure = "NEXT" }',
    "an offer": f'next = "NEXT"\npicks = {STEPS}\noffers = [{_OFFERS}]',
    "a draw": f'fork = [{{ if = "mile >= {STEPS}", to = "end" }}, {{ draw = "road" }}, '
    '{ to = "end" }]',
}
_BUTTONS = {"a choice": "Left", "a roll": "Roll"}
_IN_THE_RELEASE = ("Go on", "a choice", "a roll")

_SMALL = "in a file of 10 scenes"
_LARGE = f"in a file of {MOST_SCENES:,}"
_LATE = f"{_LARGE}, with {VISITED} visited"
_LONG = "after 100,000 entries"

_walkers = count(PLAYER + PLAYERS)


async def episodes(seeded: Path) -> None:
    long = grown(seeded, "episodes-long", {GUILD: 100_000 - SEEDED_ENTRIES})
    bots = {"new": rig(grown(seeded, "episodes", {})), _LONG: rig(long)}
    async with side_by_side(bots | released_rig(seeded, "episodes")) as rigs:
        for kind in _KINDS:
            _report(kind, await take_turns(await _turns(rigs, kind), ROUNDS))


async def _turns(rigs: dict[str, Rig], kind: str) -> dict[str, Turn]:
    ours, long = rigs["new"], rigs[_LONG]
    large = await add_episode(ours, kind, MOST_SCENES)
    turns: dict[str, Turn] = {
        "/check": ours.cost_of_a_check,
        _SMALL: partial(walk, ours, kind, await add_episode(ours, kind)),
        _LARGE: partial(walk, ours, kind, large),
        _LATE: partial(walk, ours, kind, large, way="Long way"),
        _LONG: partial(walk, long, kind, await add_episode(long, kind)),
    }
    if RELEASE in rigs and kind in _IN_THE_RELEASE:
        turns[RELEASE] = partial(walk, rigs[RELEASE], kind, await add_episode(rigs[RELEASE], kind))
    return turns


def _report(kind: str, costs: Costs) -> None:
    checks = costs.ratio(_SMALL, "/check")
    print(f"A step by {kind}, {_SMALL}: {costs.milliseconds(_SMALL):.1f} ms, {checks:.1f} /checks")
    if RELEASE in costs.seconds:
        report_ratio(f"  By {kind}", costs.ratio(_SMALL, RELEASE), f"{RELEASE}'s", most=1.1)
    for where in (_LARGE, _LATE, _LONG):
        report_ratio(f"  By {kind}, {where}", costs.ratio(where, _SMALL), "that", most=1.2)
    for where in (_LARGE, _LATE):
        report_ratio(f"  By {kind}, {where}", costs.ratio(where, "/check"), "a /check", most=10)


async def add_episode(r: Rig, kind: str, scenes: int = 10) -> str:
    """Upload a file with a walk of this kind. Returns its title."""
    title = f"{scenes} scenes, by {kind}"
    text = "\n".join([f'title = "{title}"\nstart = "gate"', *_scenes(kind, scenes)])
    file = r.discord.upload("episode.toml", text.encode())
    await r.ask(r.command("episode add", {"file": file}), "Added")
    return title


def _scenes(kind: str, scenes: int) -> Iterator[str]:
    """A gate, the walk and an end. A large file has a long way to the walk, and a side road."""
    ways = {"Short way": "mile0", "Long way": "mile0"}
    yield from _road(kind, "mile", STEPS + 1)
    if scenes > 10:
        ways |= {"Long way": "passed0", "Side road": "side0"}
        yield from _road(kind, "side", scenes - 10 - VISITED)
        # These have no text, so a few presses pass through them all.
        for n in range(VISITED):
            following = f"passed{n + 1}" if n + 1 < VISITED else "mile0"
            yield f'[scenes.passed{n}]\nnext = "{following}"'
    choices = ", ".join(f'{{ label = "{label}", to = "{key}" }}' for label, key in ways.items())
    yield f'[scenes.gate]\ntitle = "Gate"\n{_TEXT}\nchoices = [{choices}]'
    yield f'[scenes.end]\ntitle = "Home"\n{_TEXT}\nend = "mixed"'
    if kind == "a draw":
        yield "[counters.mile]"


def _road(kind: str, name: str, length: int) -> Iterator[str]:
    """A row of scenes of one kind, with a full text and an effect. To draw, they are a deck."""
    for n in range(length):
        head = f'title = "Mile {n}"\neffects = {{ {_COIN} }}'
        if kind == "a draw" and n > 0:
            effects = f"effects = {{ {_COIN}, count = {{ mile = 1 }} }}"
            head = f'deck = "road"\ntitle = "Mile {{mile}}"\n{effects}'
        way_on = _KINDS[kind].replace("NEXT", f"{name}{n + 1}" if n + 1 < length else "end")
        if kind == "an offer" and n > 0:
            way_on = way_on.partition("\n")[0]
        yield f"[scenes.{name}{n}]\n{head}\n{_TEXT}\n{way_on}"


async def walk(r: Rig, kind: str, title: str, way: str = "Short way") -> float:
    """Play a whole game with a new hero. Returns the processor time of each step of its walk."""
    user = next(_walkers)
    hero = {"template": "Eteus", "name": "Walker"}  # who holds nothing to burn
    await r.ask(r.command("hero pregen", hero, user), "Walker")
    card = await r.ask(r.command("episode start", {"name": title}, user), "Play alone")
    card = await _press(r, card, "Play alone", "Short way")
    card = await _press(r, card, way)
    while "Mile 0" not in card.text:
        card = await _press(r, card, "Go on")

    button, began = _BUTTONS.get(kind, "Go on"), await r.seconds_spent()
    for step in range(STEPS):
        if kind == "an offer":
            card = await r.ask(r.pick(card, f"Coin {step}"), f"(now {step + 2})")
        else:
            card = await _press(r, card, button, f"Mile {step + 1}")
        # The next click waits until the bot has finished with this one.
        spent = await r.seconds_spent() - began

    while "Home" not in card.text:
        card = await _press(r, card, button)
    return spent / STEPS


async def _press(r: Rig, card: Exchange, label: str, expected: str = "") -> Exchange:
    """From a click to the next scene, posted, with the old one redrawn."""
    click = await r.ask(r.click(card, label), expected, messages=2)
    del click.messages[0]
    return click
