"""A character as the typed sheet that /hero edit opens with."""

import re
from typing import Any

from bot.formats.counts import NUMBER_WORD
from bot.formats.gear import SKILL_WORDS, StatedWeapon
from bot.formats.labels import FLAGS, HERO_ONLY, LISTS, label_of
from bot.formats.typed_sheet.pieces import Stated, quoted, split_line
from bot.formats.typed_sheet.values import read_values
from rules.character import Character, Item
from rules.gear import ARMOURS, default_skill
from rules.scores import MANIAS, PILLARS

# Only the GM's commands change these; notes have a box of their own.
LOCKED = ("kind", "dead", "retired", "ally")
# Several to a line, since a phone shows only a few lines of a form.
ROWS = (
    *PILLARS.values(),
    MANIAS,
    ("wounds", "madness", "deeds", "pathos_earned"),
    ("blessings", "saved", "curses", "jinxed", "boost"),
    ("berserker", "rage", "growth", "barbarian", "prelude_done"),
)
# Only a name of plain words goes without quotation marks. So one with a number or a mark in it,
# which may be two things or have a count, is never as it was typed, and is listed to be checked.
_PLAIN_NAME = re.compile(
    rf"(?!.*\b(?:{NUMBER_WORD}|or)\b)[^\W\d_]+(?:(?:[ -]|['’] ?)[^\W\d_]+)*", re.IGNORECASE
)
_SKILLS = {skill: word for word, skill in reversed([*SKILL_WORDS.items()])}


def write_typed_sheet(c: Character, *, whole: bool = False) -> str:
    """Without the notes and, unless `whole`, without what cannot be edited."""
    hidden = HERO_ONLY if c.is_foe else ("ally",)
    shown: list[tuple[str, ...]] = list(ROWS)
    if whole:
        shown.append(LOCKED)
    rows = (
        ", ".join(write_value(name, getattr(c, name)) for name in row if name not in hidden)
        for row in shown
    )
    usual = default_skill(c.kind)
    weapons = [
        StatedWeapon(each.name, each.damage, "usual" if each.skill == usual else each.skill)
        for each in c.weapons
    ]
    gear = {
        "people": c.people,
        "weapons": tuple(weapons),
        "armour": c.armour,
        "skills": c.skills,
        "items": c.items,
    }
    lines = [write_value("name", c.name), *rows]
    for name, value in gear.items():
        if value:
            lines += write_lines(name, value)
    return "\n".join(lines)


def write_lines(name: str, value: Any) -> list[str]:
    """Each weapon has a line of its own, and any other field has one line."""
    if name == "weapons" and value:
        return [write_value(name, (weapon,)) for weapon in value]
    return [write_value(name, value)]


def write_value(name: str, value: Any) -> str:
    """A label and its value. Words go in quotation marks if they could be misread without."""
    if name == "weapons":
        label = "Weapon"
    else:
        label = label_of(name)
    if name in FLAGS:
        return f"{label}: {'yes' if value else 'no'}"
    if name in LISTS:
        things = value
        if name == "armour" and value:
            things = (value,)
        return f"{label}: {', '.join(_write_thing(name, each) for each in things) or 'none'}"
    if name in ("name", "people") and not _reads_back(f"{label}: {value}", Stated(name, value)):
        return f"{label}: {quoted(value)}"
    return f"{label}: {value}"


def _write_thing(field: str, thing: Any) -> str:
    name = thing if field == "skills" else thing.name
    plain = _with_numbers(field, thing, name)
    stated = Stated(field, thing if field == "armour" else (thing,))
    is_plain = name in ARMOURS or _PLAIN_NAME.fullmatch(name)
    if is_plain and _reads_back(f"{label_of(field)}: {plain}", stated):
        return plain
    return _with_numbers(field, thing, quoted(name))


def _with_numbers(field: str, thing: Any, name: str) -> str:
    if field == "weapons" and thing.skill != "usual":
        return f"{name} {thing.damage} ({_SKILLS[thing.skill]})"
    if field == "weapons":
        return f"{name} {thing.damage}"
    if field == "armour":
        return f"{name} {thing.protection}"
    if isinstance(thing, Item) and thing.count != 1:
        return f"{thing.count} {name}"
    return name


def _reads_back(text: str, stated: Stated) -> bool:
    line = split_line(text)
    read_values(line)
    return line.stated == [stated] and not line.is_doubtful
