"""The lines of a typed sheet that give people, weapons, armour and skills."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress

from bot.formats.gear import (
    NO_GEAR,
    SKILL_WORDS,
    StatedWeapon,
    checked_armour,
    checked_weapon,
)
from bot.formats.labels import GEAR_LABELS
from bot.formats.sheet_line import Item, Line, has_score_and_number
from bot.formats.sheet_tokens import first_word
from bot.formats.unreadable import Unreadable
from rules.character import Armour, Character, Kind, Weapon
from rules.gear import default_skill

_LABEL = "|".join(sorted(GEAR_LABELS, key=len, reverse=True))
# "People fear him" is prose, but "Weapon Spear 3" is not.
_LABELLED = re.compile(
    rf"""(?P<label>{_LABEL}) (?:(?<=weapon)[ ]?\d)? [*_`"]*
        (?: [ ]?[:=|–—][*_`]* | [ ]-(?!\S) | (?<!people)(?<!sire)(?<!skills)[ ](?=.*[ ]\d$) )""",
    re.VERBOSE | re.IGNORECASE,
)
_NEXT_LABEL = re.compile(rf"[,;|·] ?(?=[*_]{{0,3}}(?:{_LABEL})[*_]{{0,3}}:)", re.IGNORECASE)
_SKILL = re.compile(rf"[ ,;|(\[]+({'|'.join(SKILL_WORDS)})[)\]]?$", re.IGNORECASE)
_UNIT = "(?:damage|dmg|protection)"
_NUMBER = re.compile(
    rf"(?:[ ,;|:=(\[]{{1,3}}{_UNIT})?[ ,;|:=(\[]\+?([-−]?\d{{1,9}})(?:\.0+)?(?: {_UNIT})?[)\]]?$",
    re.IGNORECASE,
)
_NOTHING = ("", "none", "no", "nothing", "n/a", "-", "–", "—")
_MARKS = " *_`,;|"
# No weapon or armour is longer, and this keeps reading linear in time.
_REACH = 200


def split_at_gear(text: str) -> list[str]:
    """Make two lines of one such as "Weapon: Spear 3, Armour: Shield 1"."""
    return [text] if '"' in text else _NEXT_LABEL.split(text)


def read_gear_line(text: str) -> Line | None:
    """None if the line is about something else."""
    first = first_word(text)
    labelled = first and not first.struck_out and _LABELLED.match(text, first.start)
    if not labelled:
        return None
    label, rest = labelled["label"].casefold(), text[labelled.end() :].strip(_MARKS)
    if (field := GEAR_LABELS.get(label)) is None:
        return None
    # A score that follows on the same line would be taken for a name.
    doubtful = not rest.startswith('"') and (has_score_and_number(rest) or "~~" in rest)
    try:
        return Line(text, [Item(field, _value(field, label, rest))], doubtful)
    except Unreadable as unreadable:
        return Line(text, [Item(field, fault=str(unreadable))])


def _value(field: str, label: str, text: str) -> object:
    if text.lower() in _NOTHING:
        return NO_GEAR[field]
    if field == "people":
        return _unquoted(text)
    if field == "skills":
        return _skills(text)
    if field == "armour":
        return checked_armour(*_name_and_number(text))
    pieces = [piece.strip(_MARKS) for piece in re.split("[,;]", text)]
    # A comma may also be part of one weapon's name.
    numbered = all(_name_and_number(_without_skill(piece)[0])[1] is not None for piece in pieces)
    if '"' not in text and (numbered or label == "weapons"):
        with suppress(Unreadable):
            return tuple(map(_weapon, pieces))
    return (_weapon(text),)


def _weapon(text: str) -> StatedWeapon:
    text, word = _without_skill(text)
    weapon = checked_weapon(*_name_and_number(text))
    return weapon._replace(skill=SKILL_WORDS[word]) if word in SKILL_WORDS else weapon


def _without_skill(text: str) -> tuple[str, str]:
    found = _SKILL.search(text, max(0, len(text) - _REACH))
    return (text[: found.start()].rstrip(_MARKS), found[1].lower()) if found else (text, "")


def _name_and_number(text: str) -> tuple[str, int | None]:
    found = _NUMBER.search(re.sub("[*_`]", " ", text))
    if found is None:
        return _unquoted(text), None
    name = text[: found.start()].rstrip(f"{_MARKS}:=-–—")
    return _unquoted(name), int(found[1].replace("−", "-"))


def _skills(text: str) -> tuple[str, ...]:
    delimiter = next((mark for mark in ",;|" if mark in text), ",")
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return tuple(filter(None, (cell.strip(" " if '"' in text else _MARKS) for cell in cells)))


def _unquoted(text: str) -> str:
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text


def write_gear_lines(character: Character) -> list[str]:
    """What is empty has a line too, so that a form shows where it goes."""
    people, armour = character.people, character.armour
    weapons = [_write_weapon(weapon, character.kind) for weapon in character.weapons]
    return [
        _written("People", people, people, f'"{people}"') if people else "People: none",
        *(weapons or ["Weapon: none"]),
        _write_armour(armour) if armour else "Armour: none",
        write_skills(character.skills) if character.skills else "Skills: none",
    ]


def _write_weapon(weapon: Weapon, kind: Kind) -> str:
    stated, tail = StatedWeapon(weapon.name, weapon.damage), f" {weapon.damage}"
    if weapon.skill != default_skill(kind):
        stated, tail = stated._replace(skill=weapon.skill), f"{tail} ({weapon.skill or 'no edge'})"
    return _written("Weapon", (stated,), weapon.name + tail, f'"{weapon.name}"{tail}')


def _write_armour(armour: Armour) -> str:
    name, tail = armour.name, f" {armour.protection}"
    return _written("Armour", armour, name + tail, f'"{name}"{tail}')


def write_skills(skills: Sequence[str]) -> str:
    quoted = ", ".join('"' + skill.replace('"', '""') + '"' for skill in skills)
    return _written("Skills", tuple(skills), ", ".join(skills), quoted)


def _written(label: str, value: object, plain: str, quoted: str) -> str:
    """Quotation marks are used only where the line would be misread without them."""
    text = f"{label}: {plain}"
    read = [read_gear_line(piece) for piece in split_at_gear(text)]
    is_clear = read == [Line(text, [Item(GEAR_LABELS[label.lower()], value)])]
    return text if is_clear else f"{label}: {quoted}"


def describe_gear(value: object) -> str:
    """What a line was read as, for a preview."""
    if isinstance(value, StatedWeapon):
        return f"“{value.name}” with damage {value.damage}"
    if isinstance(value, Armour):
        return f"“{value.name}” with protection {value.protection}"
    if isinstance(value, tuple):
        return ", ".join(map(describe_gear, value))
    return f"“{value}”"
