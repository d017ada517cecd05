"""The names in a sheet's stored gear, and what a change to it added or took away."""

from collections import Counter
from typing import Any

NAMED_GEAR = ("weapons", "armour", "skills", "items")


def names_in(field: str, stored: Any) -> list[str]:
    if not stored:
        return []
    if field == "armour":
        return [stored["name"]]
    if field == "skills":
        return list(stored)
    return [each["name"] for each in stored]


def gains(field: str, before: Any, after: Any) -> dict[str, int]:
    """How many of each name a change added or, below 0, took away."""

    def counts(stored: Any) -> Counter[str]:
        if field == "items":
            return Counter({each["name"]: each["count"] for each in stored or ()})
        return Counter(names_in(field, stored))

    gained = counts(after)
    gained.subtract(counts(before))
    return {name: number for name, number in gained.items() if number}
