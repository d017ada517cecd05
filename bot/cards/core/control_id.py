"""The ids of buttons, menus and forms. Each is declared once, as a class that a card builds and
a handler receives:

    class BurnButton(ControlId, prefix="burn"):
        number: int

is posted as "burn:14". Cards stay in a channel for ever, so a prefix keeps its fields and their
order, and a field that is added later comes last, with a default. For any other change, take a new
prefix: an id that the bot does not know gets one sentence, about an older version.

A control acts in the campaign of what it refers to, which is told by the names of its fields.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar, cast, dataclass_transform

from pydantic import TypeAdapter

from bot.store.campaigns import Referent, ReferentKind

CONTROL_IDS: dict[str, type["ControlId"]] = {}

_REFERENTS: dict[str, ReferentKind] = {
    "number": "entry",
    "cursor": "entry",
    "last": "entry",
    "battle_id": "battle",
    "who": "character",
    "draft_id": "draft",
}


@dataclass_transform(frozen_default=True)
class ControlId:
    prefix: ClassVar[str]
    # What a menu's values are, if no field says what it refers to.
    picks: ClassVar[ReferentKind | None]

    def __init_subclass__(cls, prefix: str, picks: ReferentKind | None = None) -> None:
        if prefix in CONTROL_IDS:
            raise TypeError(f"{CONTROL_IDS[prefix].__name__} has the prefix {prefix!r} already")
        cls.prefix, cls.picks = prefix, picks
        CONTROL_IDS[prefix] = dataclass(frozen=True)(cls)

    def __str__(self) -> str:
        return ":".join([self.prefix, *map(_word, vars(self).values())])

    def referent(self, picked: Sequence[str]) -> Referent | None:
        if self.picks and picked:
            return Referent(self.picks, int(picked[0]))
        given = vars(self)
        if given.get("campaign_id") is not None:
            return Referent("campaign", given["campaign_id"])
        named = (
            Referent(kind, given[name]) for name, kind in _REFERENTS.items() if given.get(name)
        )
        return next(named, None)


def _word(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if value is None:
        return ""
    return str(value)


def parse_control_id(custom_id: str) -> ControlId | None:
    """None if this release does not know it."""
    # After a "#" comes what tells one opening of a form from another.
    prefix, *words = custom_id.partition("#")[0].split(":")
    try:
        kind = CONTROL_IDS[prefix]
        names = [each.name for each in fields(cast("Any", kind))]
        # An empty word is a field that was left at its default.
        given = {name: word for name, word in zip(names, words, strict=False) if word}
        return _adapter(prefix).validate_python(given)
    except (KeyError, ValueError):
        return None


@cache
def _adapter(prefix: str) -> TypeAdapter[ControlId]:
    return TypeAdapter(CONTROL_IDS[prefix])
