"""Picking a line of narration, so that an entry reads the same after lines have been added.

Each entry keeps the edition of its day, and draws only on the lines of that edition or an earlier
one. To add lines, raise NARRATION_EDITION in bot/store/kinds.py, and write each as

    { words = "The new line.", edition = 1 },

A released line is never removed or moved.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Line(NamedTuple):
    words: str
    edition: int = 0


def read_lines(table: Mapping[str, Any]) -> dict[str, list[Line]]:
    return {
        key: [Line(each) if isinstance(each, str) else Line(**each) for each in lines]
        for key, lines in table.items()
    }


def pick(lines: Sequence[Line], turn: int, edition: int) -> str:
    known = [line.words for line in lines if line.edition <= edition]
    return known[turn % len(known)] if known else ""


def narrated(lines: Sequence[Line], turn: int, edition: int) -> list[str]:
    """The pick as a card shows it, if there is one."""
    words = pick(lines, turn, edition)
    return [f"*{words}*"] if words else []
