"""An entry of the journal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple

from rules.beats import Beat, dice_in
from rules.reading import Die

# Stored: add to these, and never rename one.
Kind = Literal[
    "check", "pray", "burn", "overreach", "madness", "roll", "reveal", "call",
    "rite", "fury", "night", "grow",
    "new", "swap", "pregen", "paste", "import", "edit", "prelude", "delete",
    "damage", "heal", "adjust", "mark", "assign", "foe",
    "battle", "join", "leave", "vision", "invoke", "contest", "end",
    "undo", "settings", "erase",
]  # fmt: skip
# A "stance" touch has a battle's id, and changed only what single fighters hold in it. Their own
# touches keep those in order, so one fighter's invocation never blocks another's undo.
Subject = Literal["character", "battle", "stance"]

# Entries about other entries. They are never live, and nobody's latest.
META_KINDS = ("undo", "reveal")
# Among a touch's changes: the thing was made, or deleted.
EXISTS = "exists"
# Among a touch's changes: an erasure has taken words out of them.
REDACTED = "redacted"


class Part(NamedTuple):
    """What befell one character or, for free dice, none."""

    character_id: int | None
    beats: tuple[Beat, ...]


class Change(NamedTuple):
    subject: Subject
    id: int
    # Field -> [before, after].
    fields: Mapping[str, Any]

    def before(self) -> dict[str, Any]:
        return {name: change[0] for name, change in self.fields.items()}


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    number: int
    kind: Kind
    at: datetime
    user_id: int | None
    channel_id: int
    # The action that it burns, reveals or exploits; the call it answers; the entry it undoes.
    parent: int | None = None
    secret: bool = False
    undone: bool = False
    # The user's own words stay out of `asked`, so that an erasure can find them.
    text: str = ""
    asked: Mapping[str, Any] = field(default_factory=dict)
    parts: tuple[Part, ...] = ()
    changes: tuple[Change, ...] = ()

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
    def battle(self) -> int | None:
        """The battle that its card leads back to."""
        return self.asked.get("battle")

    @property
    def is_attack(self) -> bool:
        return self.kind == "check" and bool(self.battle) and not self.call

    @property
    def can_hit(self) -> bool:
        """Whether a success deals damage: a hero's attack, or a foe's."""
        return self.kind == "check" and bool(self.battle) and self.asked["score"] == "body"

    @property
    def call(self) -> int | None:
        """The call that it answers."""
        return self.parent if self.kind in ("check", "pray") else None

    @property
    def origin(self) -> int:
        """The first entry of the roll that this one belongs to."""
        follows = self.kind in ("burn", "overreach", *META_KINDS)
        return self.parent if follows and self.parent else self.number
