"""A character as JSON values, and back. The store, the journal and the hero file all use this."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from rules.character import Character

_ADAPTER = TypeAdapter(Character)


def encode(character: Character, *, defaults: bool = True) -> dict[str, Any]:
    values: dict[str, Any] = _ADAPTER.dump_python(
        character, mode="json", exclude_defaults=not defaults
    )
    return values


def decode(values: Mapping[str, Any]) -> Character:
    """A field that is left out has its default."""
    return _ADAPTER.validate_python(values)
