"""An entry of the journal."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from bot.formats.gear_words import NAMED_GEAR, gains
from bot.store.kinds import ActionDetails, Details, EntryKind, MatchDetails, SceneDetails
from rules.battle.fight import RolledMove
from rules.beats import Beat, dice_in
from rules.dice import Die

D = TypeVar("D", bound=Details)

# What an entry can change. A battle is four subjects, so that an undo waits only for what it must:
# - "battle": its start, its end, its roster or its contest
# - "round": the start or the end of a round
# - "turn": a turn that is used up
# - "stance": anything else in it
Subject = Literal["character", "episode", "battle", "round", "turn", "stance"]

OF_A_BATTLE: tuple[Subject, ...] = ("battle", "round", "turn", "stance")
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


_SUBJECT = attrgetter("subject", "id")


@dataclass(frozen=True, slots=True, kw_only=True)
class EntryContent:
    """What a stored entry and a view of one have in common."""

    number: int
    kind: EntryKind
    at: datetime
    user_id: int | None
    # The action that it burns, reveals or follows from; the call it answers; the entry it undoes.
    parent: int | None = None
    undone: bool = False
    text: str = ""
    details: Details = Details()
    parts: tuple[Part, ...] = ()
    changes: tuple[Change, ...] = ()

    def __post_init__(self) -> None:
        # Kept in order, so that one can be found quickly among the thousand of a nightfall.
        object.__setattr__(self, "changes", tuple(sorted(self.changes, key=_SUBJECT)))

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
    def character_parts(self) -> list[Part]:
        """Without the part that holds nobody's dice."""
        return [part for part in self.parts if part.character_id is not None]

    @property
    def character_ids(self) -> list[int]:
        return [part.character_id for part in self.parts if part.character_id is not None]

    @property
    def cast_ids(self) -> list[int]:
        """Its characters, and those whom it only names: a miss's target, a match's rivals."""
        ids = self.character_ids
        if isinstance(self.details, MatchDetails):
            ids += self.details.sides
        if isinstance(self.details, SceneDetails):
            ids += self.details.named
        if self.details.target:
            ids.append(self.details.target)
        return ids

    @property
    def battle_ids(self) -> list[int]:
        """The battle that it belongs to, and then those that it changed."""
        changed = (change.id for change in self.changes if change.subject in OF_A_BATTLE)
        return list(dict.fromkeys(filter(None, [self.details.battle, *changed])))

    @property
    def is_attack(self) -> bool:
        return isinstance(self.details, ActionDetails) and self.details.attack

    @property
    def rolled_move(self) -> RolledMove | None:
        """The move of a fight whose die this entry rolls or burns."""
        if self.kind == "burn":
            if self.details.burned:
                return self.details.burned
            # Before 2.0 the move was not noted, and only an attack had a target.
            return "attack" if self.details.target else None
        return next((move for move in get_args(RolledMove) if move == self.kind), None)

    def change_to(self, character_id: int) -> Change:
        subject = ("character", character_id)
        place = bisect_left(self.changes, subject, key=_SUBJECT)
        if place < len(self.changes) and _SUBJECT(self.changes[place]) == subject:
            return self.changes[place]
        return Change("character", character_id, {})

    def gear_gained_by(self, character_id: int) -> dict[str, int]:
        """How many of each name it added or, below 0, took away."""
        fields = self.fields_of(character_id)
        changed = (gains(field, *fields[field]) for field in NAMED_GEAR if field in fields)
        return {name: count for each in changed for name, count in each.items()}

    def fields_of(self, character_id: int) -> Mapping[str, Any]:
        return self.change_to(character_id).fields


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry(EntryContent):
    channel_id: int
    secret: bool = False
