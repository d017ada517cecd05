"""Giving an imported game the ids and entry numbers of its new home.

Each method raises ValueError for a reference to something that the file does not hold.
"""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.store.battles import STANCE

# Every field of an entry's details, or of a battle, that refers to something.
REFERENCES = {
    **dict.fromkeys(
        ("target", "called", "sides", "character", "best_target", "roster", "aim"), "character"
    ),
    **dict.fromkeys(("call", "match", "shown", "throw", "round_entry"), "entry"),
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

    def within(self, value: Any, renumber: Callable[[int], int] | None = None) -> Any:
        """Details, a battle's fields, or the changes to them."""
        if isinstance(value, dict):
            return {
                self._key(key): self.within(each, self._renumberer(key))
                for key, each in value.items()
            }
        if isinstance(value, list):
            return [self.within(each, renumber) for each in value]
        return renumber(int(value)) if renumber and value else value

    def _renumberer(self, key: str) -> Callable[[int], int] | None:
        methods = {"character": self.character, "battle": self.battle, "entry": self.entry}
        return methods[REFERENCES[key]] if key in REFERENCES else None

    def _key(self, key: str) -> str:
        if key.startswith(STANCE):
            return f"{STANCE}{self.character(int(key.removeprefix(STANCE)))}"
        return key


def _find(ids: Mapping[int, int], old: int, kind: str) -> int:
    if old not in ids:
        raise ValueError(f"there is no {kind} {old}")
    return ids[old]
