"""What goes into the journal, and what a use case hands back for showing."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self

from bot.store.entry import Entry, EntryContent, Part
from bot.store.sheets import Sheet
from rules.beats import Beat
from rules.scratchpad import Outcome


class Step(NamedTuple):
    """One character's share of an entry. With no `before`, the entry made it."""

    before: Sheet | None
    after: Sheet
    beats: tuple[Beat, ...] = ()


def step(sheet: Sheet, outcome: Outcome) -> Step:
    """What a rule's outcome does to a stored character."""
    return Step(sheet, sheet.with_character(outcome.character), outcome.beats)


@dataclass(frozen=True, slots=True, kw_only=True)
class EntryView(EntryContent):
    """An entry as one caller is to see it. It may join several, or leave parts out."""

    # The characters in it, as they now are.
    cast: Mapping[int, Sheet]
    # Whether the one who asked is a GM: only then may a private card show a foe's numbers.
    for_gm: bool
    # A secret that has not been revealed.
    hidden: bool = False
    # In the log: the burn that re-rolled this die, and the entry whose die this burn re-rolled.
    overturned_by: int | None = None
    overturns: int | None = None

    @classmethod
    def of(
        cls, entry: Entry, cast: Mapping[int, Sheet], *, for_gm: bool, hidden: bool = False
    ) -> Self:
        content = {name: getattr(entry, name) for name in EntryContent.__dataclass_fields__}
        return cls(**content, cast=cast, for_gm=for_gm, hidden=hidden)

    @property
    def sheet(self) -> Sheet:
        """The character that it is first about."""
        return self.cast[self.character_ids[0]]

    def sheet_of(self, part: Part) -> Sheet:
        return self.cast[part.character_id or 0]


@dataclass(frozen=True, slots=True)
class RedactedEntry:
    """All that the log tells of another's secret roll."""

    number: int
    at: datetime
    undone: bool


class TakenBack(Beat):
    """What a die brought before a burn overturned it. Told, but never stored."""

    brought: tuple[Beat, ...]
