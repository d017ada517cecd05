"""The names in a sheet's stored gear, and the same gear without some of them."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import count
from typing import Any

from bot.formats.text import fold
from rules.battle.stock_foes import STOCK_FOES
from rules.gear import ARMOURS, WEAPONS

NAMED_GEAR = ("weapons", "armour", "skills", "items")

_STOCK = (gear.name for foe in STOCK_FOES.values() for gear in (*foe.weapons, foe.armour) if gear)
_THE_BOTS = {*map(fold, (*WEAPONS, *ARMOURS, *_STOCK))}


def names_in(field: str, stored: Any) -> list[str]:
    if not stored:
        return []
    if field == "armour":
        return [stored["name"]]
    return list(stored) if field == "skills" else [each["name"] for each in stored]


def gains(field: str, before: Any, after: Any) -> dict[str, int]:
    """How many of each name a change added or, below 0, took away."""

    def counts(stored: Any) -> Counter[str]:
        if field == "items":
            return Counter({each["name"]: each["count"] for each in stored or ()})
        return Counter(names_in(field, stored))

    gained = counts(after)
    gained.subtract(counts(before))
    return {name: number for name, number in gained.items() if number}


def names_typed(field: str, before: Any, after: Any) -> list[str]:
    """Those that a change brought in, less the house's and the bot's own."""
    return [
        name
        for name in names_in(field, after)
        if name not in names_in(field, before) and (field == "skills" or not _is_the_bots(name))
    ]


def _is_the_bots(name: str) -> bool:
    return fold(name) in _THE_BOTS or bool(re.fullmatch(r"Armour|(Weapon|Item)( \d+)?", name))


def without_names(field: str, stored: Any, names: Collection[str]) -> Any:
    """A weapon, armour or item keeps its numbers under a plain name. A skill is only its name."""
    held = names_in(field, stored)
    if not any(name in names for name in held):
        return stored
    if field == "skills":
        return [name for name in held if name not in names]
    if field == "armour":
        return {**stored, "name": "Armour"}
    plain = (f"{field[:-1].capitalize()} {number}" for number in count(1))
    free = (name for name in plain if fold(name) not in map(fold, held))
    return [{**each, "name": next(free)} if each["name"] in names else each for each in stored]
