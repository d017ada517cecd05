"""The hero file: one character as JSON."""

import json
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.formats.gear_json import Pairs, read_gear, whole_number
from bot.formats.labels import FLAGS, GEAR_LABELS, field_named
from bot.formats.parsed_sheet import ParsedSheet
from bot.formats.sheet_codec import encode
from bot.formats.text import fold, one_line, paragraphs, shorten
from bot.formats.unreadable import Unreadable
from rules.character import Character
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
        (document.setdefault(group, {}) if group else document)[name] = value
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
        if fold(key) not in ("format", "version"):
            is_group = fold(key) in _GROUPS and isinstance(value, Pairs)
            for pair in value if is_group else [(key, value)]:
                _state(parsed, *pair)
    return parsed


def _state(parsed: ParsedSheet, key: str, value: Any) -> None:
    name = field_named(key)
    if value is None:
        return
    if gear := GEAR_LABELS.get(fold(key)):
        try:
            parsed.state(gear, read_gear(gear, value, parsed.unread))
        except Unreadable as unreadable:
            parsed.faults.setdefault(gear, str(unreadable))
    elif name is None:
        shown = "…" if isinstance(value, list) else value
        parsed.unread.append(shorten(one_line(f"{key}: {shown}"), 200))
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
