"""What goes into the journal, and what a use case hands back for showing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.store.entry import Entry
from bot.store.sheets import Sheet
from rules.beats import Beat
from rules.scene import Outcome


class Step(NamedTuple):
    """One character's share of an entry. With no `before`, the entry made it."""

    before: Sheet | None
    after: Sheet
    beats: tuple[Beat, ...] = ()


def step(sheet: Sheet, outcome: Outcome) -> Step:
    return Step(sheet, sheet.having(outcome.character), outcome.beats)


@dataclass(frozen=True, slots=True)
class Account:
    """An entry, with the characters in it as they now are."""

    entry: Entry
    cast: Mapping[int, Sheet]
    # Whether the one who asked is a GM: only then may a private card show a foe's numbers.
    for_gm: bool
    # A secret that has not been revealed.
    hidden: bool = False
    # A secret that this asker may not see: the entry has been emptied.
    veiled: bool = False

    @property
    def sheet(self) -> Sheet:
        """The character that it is first about."""
        return self.cast[self.entry.character_ids[0]]


@dataclass(frozen=True, slots=True)
class Question:
    """A move that is hard to take back, waiting for Confirm."""

    move: Literal["madness", "rite", "fury", "night", "join", "invoke", "delete"]
    sheet: Sheet
    # The character's latest entry. Confirm is good only until there is another.
    seen: int
    secret: bool = False
    battle_id: int = 0
    # Of a madness check: whether every face dooms.
    certain: bool = False
    # Of an invocation.
    mania: str = ""
