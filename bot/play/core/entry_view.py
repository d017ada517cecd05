"""What goes into the journal, and what a use case hands back for showing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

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
class EntryView:
    """An entry, with the characters in it as they now are."""

    entry: Entry
    cast: Mapping[int, Sheet]
    # Whether the one who asked is a GM: only then may a private card show a foe's numbers.
    for_gm: bool
    # A secret that has not been revealed.
    hidden: bool = False
    # A secret that this asker may not see: the entry has been emptied.
    redacted: bool = False
    # In the log: the burn that re-rolled this die, and the entry whose die this burn re-rolled.
    overturned_by: int | None = None
    overturns: int | None = None

    @property
    def sheet(self) -> Sheet:
        """The character that it is first about."""
        return self.cast[self.entry.character_ids[0]]
