"""The ids of buttons, menus and forms. Each is declared once, as a class that a card builds and
a handler receives:

    class BurnButton(ControlId, prefix="burn"):
        number: int

is posted as "burn:14". Posted ids live for ever: a prefix keeps its fields and their order, and a
field that is added later comes last, with a default.
"""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar, dataclass_transform

from pydantic import TypeAdapter

CONTROL_IDS: dict[str, type["ControlId"]] = {}


@dataclass_transform(frozen_default=True)
class ControlId:
    prefix: ClassVar[str]

    def __init_subclass__(cls, prefix: str) -> None:
        if prefix in CONTROL_IDS:
            raise TypeError(f"{CONTROL_IDS[prefix].__name__} has the prefix {prefix!r} already")
        cls.prefix = prefix
        CONTROL_IDS[prefix] = dataclass(frozen=True)(cls)

    def __str__(self) -> str:
        return ":".join([self.prefix, *map(_word, vars(self).values())])


def _word(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    return "" if value is None else str(value)


def parse_control_id(custom_id: str) -> ControlId | None:
    """None if this release does not know it."""
    # After a "#" comes what tells one opening of a form from another.
    prefix, *words = custom_id.partition("#")[0].split(":")
    try:
        kind = CONTROL_IDS[prefix]
        names = list(kind.__annotations__)[: len(words)]
        # An empty word is a field that was left at its default.
        given = {name: word for name, word in zip(names, words, strict=True) if word}
        return _adapter(prefix).validate_python(given)
    except (KeyError, ValueError):
        return None


@cache
def _adapter(prefix: str) -> TypeAdapter[ControlId]:
    return TypeAdapter(CONTROL_IDS[prefix])
