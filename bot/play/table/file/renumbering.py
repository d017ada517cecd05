"""Giving an imported game the ids and entry numbers of its new home.

Each method raises ValueError for a reference to something that the file does not hold.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.store.battles import STANCE

# Every field of an entry's details, a battle or a playthrough that refers to something.
REFERENCES = {
    **dict.fromkeys(
        ("target", "called", "sides", "character", "best_target", "roster", "aim", "shielding"),
        "character",
    ),
    **dict.fromkeys(("party", "allies", "spared"), "character"),
    **dict.fromkeys(("call", "match", "shown", "throw", "round_entry", "named_in"), "entry"),
    **dict.fromkeys(("episode", "file", "scene_entry", "since"), "entry"),
    "battle": "battle",
}


@dataclass(frozen=True, slots=True)
class Renumbering:
    characters: Mapping[int, int]
    battles: Mapping[int, int]
    # The file's entry numbers, in order, and what the first becomes. The rest follow with no gaps.
    numbers: Sequence[int]
    first_number: int

    def character(self, old: int) -> int:
        return _find(self.characters, old, "character")

    def battle(self, old: int) -> int:
        return _find(self.battles, old, "battle")

    def entry(self, old: int) -> int:
        place = bisect_left(self.numbers, old)
        if place == len(self.numbers) or self.numbers[place] != old:
            raise ValueError(f"there is no entry {old}")
        return self.first_number + place

    def within(self, value: Any, key: str = "") -> Any:
        """Details, a battle's fields, or the changes to them."""
        if isinstance(value, dict):
            return {self._key(name): self.within(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [self.within(each, key) for each in value]
        if key not in REFERENCES or value is None or (key, value) == ("round_entry", 0):
            return value
        renumber = {"character": self.character, "battle": self.battle, "entry": self.entry}
        try:
            return renumber[REFERENCES[key]](int(value))
        except ValueError as missing:
            raise ValueError(f"{key}: {missing}") from None

    def _key(self, key: str) -> str:
        if key.startswith(STANCE):
            return f"{STANCE}{self.character(int(key.removeprefix(STANCE)))}"
        return key


def _find(ids: Mapping[int, int], old: int, kind: str) -> int:
    if old not in ids:
        raise ValueError(f"there is no {kind} {old}")
    return ids[old]
