"""An entry of the journal."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple, TypeVar

from bot.store.kinds import ActionDetails, Details, Kind
from rules.beats import Beat, dice_in
from rules.reading import Die

D = TypeVar("D", bound=Details)

# A change of "stance" has a battle's id, and concerns only what single fighters hold in it. Their
# own changes keep those in order, so one fighter's invocation never blocks another's undo.
Subject = Literal["character", "battle", "stance"]

# Among a change's fields: the subject was made, or deleted.
EXISTS = "exists"
# Among a change's fields: an erasure has taken words out of them.
REDACTED = "redacted"


class Part(NamedTuple):
    """What happened to one character or, for free dice, to none."""

    character_id: int | None
    beats: tuple[Beat, ...]


class Change(NamedTuple):
    """What an entry did to one character or battle. With no fields, it only read it."""

    subject: Subject
    id: int
    # Field -> [before, after].
    fields: Mapping[str, Any]

    def before(self) -> dict[str, Any]:
        return {name: pair[0] for name, pair in self.fields.items()}


@dataclass(frozen=True, slots=True, kw_only=True)
class EntryContent:
    """What a stored entry and a view of one have in common."""

    number: int
    kind: Kind
    at: datetime
    user_id: int | None
    # The action that it burns, reveals or follows from; the call it answers; the entry it undoes.
    parent: int | None = None
    undone: bool = False
    text: str = ""
    details: Details = Details()
    parts: tuple[Part, ...] = ()
    changes: tuple[Change, ...] = ()

    def details_as(self, kind: type[D]) -> D:
        if not isinstance(self.details, kind):
            raise TypeError(f"an entry of kind {self.kind} has no {kind.__name__}")
        return self.details

    @property
    def beats(self) -> list[Beat]:
        return [beat for part in self.parts for beat in part.beats]

    @property
    def dice(self) -> list[Die]:
        return dice_in(self.beats)

    @property
    def character_ids(self) -> list[int]:
        return [part.character_id for part in self.parts if part.character_id is not None]

    @property
    def battle_ids(self) -> list[int]:
        """The battle that it belongs to, and then those that it changed."""
        changed = (change.id for change in self.changes if change.subject != "character")
        return list(dict.fromkeys(filter(None, [self.details.battle, *changed])))

    @property
    def is_attack(self) -> bool:
        return isinstance(self.details, ActionDetails) and self.details.attack

    def fields_of(self, character_id: int) -> Mapping[str, Any]:
        """Field -> [before, after], for what it changed on one sheet."""
        ours = (c.fields for c in self.changes if (c.subject, c.id) == ("character", character_id))
        return next(ours, {})


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry(EntryContent):
    channel_id: int
    secret: bool = False
