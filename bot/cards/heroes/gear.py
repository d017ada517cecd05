"""Gear on cards: on the sheet, in suggestions, and when it changes."""

from collections.abc import Sequence

from bot.cards.core.card import Card, Option
from bot.cards.core.entries import entry_card
from bot.cards.core.words import dotted, escape
from bot.formats.typed_sheet.writer import write_value
from bot.play.core.entry_view import EntryView
from rules.character import Character
from rules.gear import ARMOURS, WEAPONS
from rules.names import name_among

# The book names no skills. These are only to show what one looks like.
_SAMPLE_SKILLS = ("Climbing", "Healing", "Oratory", "Riding", "Sailing", "Swimming", "Tracking")


def gear_lines(c: Character) -> list[str]:
    """People, weapons, armour, skills and items. `typed_sheet/copied_card.py` reads them back."""
    lines = []
    if c.people:
        lines = [dotted("**People**", escape(c.people))]
    for weapon in c.weapons:
        label = "**In hand**" if weapon == c.weapon else "**Carried**"
        lines.append(
            dotted(label, escape(weapon.name), f"damage\xa0{weapon.damage}", weapon.skill or "")
        )
    if c.armour:
        protection = f"protection\xa0{c.armour.protection}"
        lines.append(dotted("**Armour**", escape(c.armour.name), protection))
    for field in ("skills", "items"):
        if held := getattr(c, field):
            label, _, words = write_value(field, held).partition(": ")
            lines.append(dotted(f"**{label}**", escape(words)))
    return lines


def gear_card(view: EntryView) -> Card:
    return entry_card(view, private=view.sheet.character.is_foe and view.kind != "give")


def weapon_suggestions(c: Character | None) -> list[Option]:
    house = [Option(dotted(name, f"damage {points}"), name) for name, points in WEAPONS.items()]
    if c is None:
        return house
    return _own_first(_weapons(c), house)


def armour_suggestions(c: Character | None) -> list[Option]:
    house = [Option(dotted(name, f"protection {points}"), name) for name, points in ARMOURS.items()]
    if c is None:
        return house
    return _own_first(_armour(c), house)


def skill_suggestions(c: Character | None) -> list[Option]:
    known = c.skills if c else ()
    return [Option(name, name) for name in _SAMPLE_SKILLS if not name_among(name, known)]


def item_suggestions(c: Character | None) -> list[Option]:
    if c is None:
        return []
    return [Option(dotted(each.name, f"count {each.count:,}"), each.name) for each in c.items]


def gift_suggestions(c: Character | None) -> list[Option]:
    """The value is the whole label, since a weapon and an item may share a name."""
    if c is None:
        return []
    held = [*item_suggestions(c), *_weapons(c), *_armour(c)]
    return [Option(each.label, each.label) for each in held]


def drop_suggestions(c: Character | None) -> list[Option]:
    if c is None:
        return []
    skills = [dotted(name, "skill") for name in c.skills]
    return [*gift_suggestions(c), *(Option(label, label) for label in skills)]


def _weapons(c: Character) -> list[Option]:
    options = []
    for weapon in c.weapons:
        where = "in hand" if weapon == c.weapon else "carried"
        options.append(Option(dotted(weapon.name, f"damage {weapon.damage}", where), weapon.name))
    return options


def _armour(c: Character) -> list[Option]:
    if c.armour is None:
        return []
    name = c.armour.name
    return [Option(dotted(name, f"protection {c.armour.protection}", "worn"), name)]


def _own_first(own: Sequence[Option], house: Sequence[Option]) -> list[Option]:
    names = [each.value for each in own]
    return [*own, *(each for each in house if not name_among(each.value, names))]
