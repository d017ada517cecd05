"""The hero file: one character as JSON."""

import json
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.formats.counts import split_item_count
from bot.formats.gear import SKILL_WORDS, StatedWeapon, checked_armour, checked_weapon
from bot.formats.labels import FLAGS, GEAR_LABELS, MONEY, field_named
from bot.formats.parsed_sheet import ParsedSheet
from bot.formats.sheet_codec import encode
from bot.formats.text import paragraphs, shorten
from bot.formats.unreadable import Unreadable
from rules.character import Character, Item
from rules.names import fold, one_line
from rules.scores import ABILITIES, MANIAS

FORMAT = "grunt-hero"
VERSION = 1

_GROUPS = {"abilities": ABILITIES, "manias": MANIAS}
_TEXTS = {"name": one_line, "kind": fold, "notes": paragraphs}
_FLAG = TypeAdapter(bool)


def hero_document(character: Character) -> dict[str, Any]:
    document: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    for name, value in encode(character).items():
        group = next((group for group, names in _GROUPS.items() if name in names), None)
        if group:
            document.setdefault(group, {})[name] = value
        else:
            document[name] = value
    return document


def write_hero_file(character: Character) -> bytes:
    return json.dumps(hero_document(character), indent=2, ensure_ascii=False).encode() + b"\n"


def read_hero_file(text: str) -> ParsedSheet:
    try:
        document = json.loads(text.replace("\xa0", " "), object_pairs_hook=Pairs)
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"The JSON is broken at line {error.lineno}, column {error.colno} ({error.msg}): "
            "fix it there, or export the hero again."
        ) from None
    except (RecursionError, ValueError):
        document = None
    if not isinstance(document, Pairs):
        raise Unreadable("This JSON is not a hero file: use one from /hero export.")
    parsed = ParsedSheet()
    for key, value in document:
        if fold(key) == "format" and fold(str(value)) != FORMAT:
            raise Unreadable(f"This is not a {FORMAT} file: use one from /hero export.")
        if fold(key) == "version" and value not in (VERSION, str(VERSION)):
            raise Unreadable(
                f"This bot reads hero files of version {VERSION}, and this is not one: "
                "ask whoever hosts the bot to upgrade it."
            )
        if fold(key) in _GROUPS and isinstance(value, Pairs):
            for inner_key, inner_value in value:
                _state(parsed, inner_key, inner_value)
        elif fold(key) not in ("format", "version"):
            _state(parsed, key, value)
    return parsed


def _state(parsed: ParsedSheet, key: str, value: Any) -> None:
    name = field_named(key)
    if value is None:
        return
    if (gear := GEAR_LABELS.get(fold(key))) and fold(key) not in MONEY:
        try:
            parsed.state(gear, read_gear(gear, value, parsed.unread))
        except Unreadable as unreadable:
            parsed.faults.setdefault(gear, str(unreadable))
    elif name is None or gear:
        parsed.unread.append(_as_a_note(key, value))
    elif name in _TEXTS:
        if isinstance(value, str):
            parsed.state(name, _TEXTS[name](value))
        else:
            parsed.fault(name, "must be text in quotation marks")
    elif name in FLAGS:
        try:
            parsed.state(name, _FLAG.validate_python(value))
        except ValidationError:
            parsed.fault(name, "must be true or false")
    elif (number := whole_number(value)) is not None:
        parsed.state(name, number)
    else:
        parsed.fault(name, "must be a whole number")


def _as_a_note(key: str, value: Any) -> str:
    """A key that is not known, as a line for the notes."""
    shown = "…" if isinstance(value, list) else value
    return shorten(one_line(f"{key}: {shown}"), 200)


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
    if field == "items":
        return tuple(_item(each, unread) for each in value)
    return tuple(_weapon(each, unread) for each in value)


def _item(value: Any, unread: list[str]) -> Item:
    keys = _keys("Each item", value, ("name", "count"), unread)
    name = _text("The name of each item", keys.get("name", ""))
    count = _number(name, "count", keys)
    if count is None:
        name, count = split_item_count(name)
    if count is None:
        return Item(name)
    return Item(name, count)


def _weapon(value: Any, unread: list[str]) -> StatedWeapon:
    keys = _keys("Each weapon", value, ("name", "damage", "skill"), unread)
    name = _text("The name of each weapon", keys.get("name", ""))
    weapon = checked_weapon(name, _number(name, "damage", keys))
    if "skill" not in keys:
        return weapon
    if keys["skill"] is None:
        word = "neither"
    else:
        word = fold(str(keys["skill"]))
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
            unread.append(_as_a_note(key, each))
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
