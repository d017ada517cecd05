"""Giving an imported game the ids and entry numbers of its new home.

A field's type says whether it is a reference: see rules/references.py. Each method raises
ValueError for a reference to something that the file does not hold.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from bot.store.battles import STANCE, Battle
from rules.battle.fighter import Stance
from rules.references import RefersTo

T = TypeVar("T")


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

    def fields(self, owner: type, stored: Mapping[str, Any]) -> dict[str, Any]:
        """Renumber the JSON of a dataclass, such as an entry's details or a battle."""
        return dict(self._field(owner, name, value) for name, value in stored.items())

    def changes(self, owner: type, stored: Mapping[str, Any]) -> dict[str, Any]:
        """Renumber what an entry did to a dataclass: each field's value before and after."""
        renumbered = {}
        for name, (before, after) in stored.items():
            new_name, new_before = self._field(owner, name, before)
            _, new_after = self._field(owner, name, after)
            renumbered[new_name] = [new_before, new_after]
        return renumbered

    def _field(self, owner: type, name: str, value: Any) -> tuple[str, Any]:
        # A battle stores each stance as a field of its own, with the fighter's id in its name.
        if owner is Battle and name.startswith(STANCE):
            fighter = self.character(int(name.removeprefix(STANCE)))
            return f"{STANCE}{fighter}", self._value(Stance, value)
        declared = _fields_with_references(owner).get(name)
        # Round 1 may have no entry of its own yet, which is stored as 0.
        if declared is None or (owner, name, value) == (Battle, "round_entry", 0):
            return name, value
        try:
            return name, self._value(declared, value)
        except ValueError as missing:
            raise ValueError(f"{name}: {missing}") from None

    def _value(self, declared: Any, value: Any) -> Any:
        if value is None or not _holds_references(declared):
            return value
        origin, arguments = get_origin(declared), get_args(declared)
        if _is_named_tuple(declared):
            named = dict(zip(declared._fields, _shaped(value, list), strict=True))
            return list(self.fields(declared, named).values())
        if origin is None:
            return self.fields(declared, _shaped(value, dict))
        if origin is Annotated:
            return self._reference(arguments[1], int(value))
        if origin in (Union, UnionType):
            (only,) = (each for each in arguments if each is not NoneType)
            return self._value(only, value)
        if issubclass(origin, Mapping):
            key_type, value_type = arguments
            return {
                str(self._value(key_type, key)): self._value(value_type, each)
                for key, each in _shaped(value, dict).items()
            }
        items = _shaped(value, list)
        if origin is tuple and ... not in arguments:
            return [self._value(*pair) for pair in zip(arguments, items, strict=True)]
        return [self._value(arguments[0], each) for each in items]

    def _reference(self, refers_to: RefersTo, old: int) -> int:
        if refers_to is RefersTo.CHARACTER:
            return self.character(old)
        if refers_to is RefersTo.BATTLE:
            return self.battle(old)
        return self.entry(old)


@cache
def _fields_with_references(owner: Any) -> dict[str, Any]:
    declared = get_type_hints(owner, include_extras=True)
    return {name: each for name, each in declared.items() if _holds_references(each)}


@cache
def _holds_references(declared: Any) -> bool:
    if isinstance(declared, RefersTo):
        return True
    if is_dataclass(declared) or _is_named_tuple(declared):
        return bool(_fields_with_references(declared))
    return any(_holds_references(each) for each in get_args(declared))


def _is_named_tuple(declared: Any) -> bool:
    return hasattr(declared, "_fields")


def _shaped(value: Any, shape: type[T]) -> T:
    if not isinstance(value, shape):
        raise ValueError("it is not written as the bot writes it")
    return value


def _find(ids: Mapping[int, int], old: int, kind: str) -> int:
    if old not in ids:
        raise ValueError(f"there is no {kind} {old}")
    return ids[old]
