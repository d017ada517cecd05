"""Values and gear in a hero file's JSON."""

from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.formats.gear import SKILL_WORDS, StatedWeapon, checked_armour, checked_weapon
from bot.formats.text import fold, one_line, shorten
from bot.formats.unreadable import Unreadable

_NUMBER = TypeAdapter(int)


class Pairs(list[tuple[str, Any]]):
    """A JSON object that keeps a key which is given twice."""


def whole_number(value: Any) -> int | None:
    with suppress(ValidationError):
        if not isinstance(value, bool) and abs(number := _NUMBER.validate_python(value)) < 1e9:
            return number
    return None


def read_gear(field: str, value: Any, unread: list[str]) -> object:
    """Keys that are not known are added to `unread`."""
    if field == "people":
        return _text("People", value)
    if field == "armour":
        keys = _keys("Armour", value, ("name", "protection"), unread)
        name = _text("The name of the armour", keys.get("name", ""))
        return checked_armour(name, _number(name, "protection", keys))
    if not isinstance(value, list) or isinstance(value, Pairs):
        raise Unreadable(f"{field.capitalize()} must be a list in square brackets.")
    if field == "skills":
        return tuple(_text("Each skill", each) for each in value)
    return tuple(_weapon(each, unread) for each in value)


def _weapon(value: Any, unread: list[str]) -> StatedWeapon:
    keys = _keys("Each weapon", value, ("name", "damage", "skill"), unread)
    name = _text("The name of each weapon", keys.get("name", ""))
    weapon = checked_weapon(name, _number(name, "damage", keys))
    if "skill" not in keys:
        return weapon
    word = "neither" if keys["skill"] is None else fold(str(keys["skill"]))
    if word not in SKILL_WORDS:
        raise Unreadable(
            f'The skill of the weapon “{name}” must be "skilled", "unskilled" or null.'
        )
    return weapon._replace(skill=SKILL_WORDS[word])


def _keys(what: str, value: Any, known: tuple[str, ...], unread: list[str]) -> dict[str, Any]:
    if not isinstance(value, Pairs):
        raise Unreadable(f'{what} must be in braces, with a "{known[0]}" and a "{known[1]}".')
    keys: dict[str, Any] = {}
    for key, each in value:
        if fold(key) not in known:
            shown = "…" if isinstance(each, list) else each
            unread.append(shorten(one_line(f"{key}: {shown}"), 200))
        elif keys.setdefault(fold(key), each) != each:
            raise Unreadable(f"{what} may state its {fold(key)} only once: keep one.")
    return keys


def _text(what: str, value: Any) -> str:
    if not isinstance(value, str):
        raise Unreadable(f"{what} must be text in quotation marks.")
    return one_line(value)


def _number(name: str, key: str, keys: dict[str, Any]) -> int | None:
    if keys.get(key) is None:
        return None
    if (number := whole_number(keys[key])) is None:
        raise Unreadable(f"The {key} of “{shorten(name, 50)}” must be a whole number.")
    return number
