"""Sorting a typed list of gear: each thing is a weapon, armour, or else an item.

Nothing here judges whether it read well. `doubts.py` compares the line with what the bot writes.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.formats.gear import GEAR_NAME_LIMIT, SKILL_WORDS, checked_armour, checked_weapon
from bot.formats.labels import MONEY_LABELS
from bot.formats.typed_sheet.pieces import Line, Piece, Stated
from bot.formats.typed_sheet.things import Thing, read_item, read_thing, split_list, unquoted
from bot.formats.unreadable import Unreadable
from rules.character import Item
from rules.gear import ARMOURS, MOST_POINTS, WEAPONS
from rules.names import fold

_NOTHING = re.compile(
    r"(?:no(?: armou?r| weapons?)?|none(?: yet)?|nothing|n/a|nil|empty|unarmed|bare hands|[-–—])?"
    r"(?: \(\D*\))?\.?"
)
_SAME_WORDS = {"knive": "knife", "helm": "helmet", "ax": "axe", "linothorax": "linen"}
_FIELD_WITH = {"damage": "weapons", "protection": "armour"}
_AMMUNITION = ("arrow", "stone", "bullet", "bolt", "round", "ammo")
# What people note of a weapon, and is no thing itself.
_REMARKS = ("range", "reach", "weight", "cost", "speed", "length", "hands")
# Longer than a name with all that may be said of it.
_LONGEST_THING = 200


def _words(name: str) -> list[str]:
    """Folded and singular, so that "the Spears" is a spear."""
    words = (word.removesuffix("s") for word in re.findall(r"\w+", fold(name)))
    return [_SAME_WORDS.get(word, word) for word in words if word not in ("the", "and", "")]


_HOUSE_WEAPONS = {"".join(_words(name)): name for name in WEAPONS}
_SORT_OF_WEAPON = re.compile("^(?:long|short|broad|battle|war|hand|cross|great(?!axe))")
# A house armour is a set of parts, such as a shield and a helmet.
_HOUSE_ARMOURS = {frozenset(_words(name)) - {"bronze"}: name for name in ARMOURS}
_ARMOUR_PARTS = frozenset[str]().union(*_HOUSE_ARMOURS)


def read_gear(line: Line, label: Piece, text: str) -> None:
    """Have the line state what `text` lists, which follows a label for gear or skills."""
    line.gear_labels.append(label)
    try:
        is_nothing = _NOTHING.fullmatch(fold(text))
        if is_nothing and fold(label.text) in MONEY_LABELS:
            _add_item(line, label, "0")
        elif is_nothing and label.field == "gear":
            line.stated.append(Stated("items", ()))
        elif is_nothing:
            line.stated.append(Stated(label.field, ()))
        elif label.field == "skills":
            skills = tuple(unquoted(each) or each for each in split_list(text))
            line.stated.append(Stated("skills", skills))
        else:
            _sort(line, label, split_list(text, has_details=label.field != "items"))
    except Unreadable as unreadable:
        line.faults[label.field] = str(unreadable)


def _sort(line: Line, label: Piece, listed: list[str]) -> None:
    sorted_things = []
    for typed in listed:
        if len(typed) > _LONGEST_THING or (label.field == "weapons" and _is_remark(typed)):
            line.remarks.append(typed)
        else:
            thing = read_thing(typed)
            sorted_things.append((thing, _kind_of(thing, label.field, is_alone=len(listed) == 1)))

    parts = [thing for thing, kind in sorted_things if kind == "armour"]
    if parts:
        worn = _add_armour(line, label, parts)
    else:
        worn = set()
    for thing, kind in sorted_things:
        if kind == "weapons":
            _add_weapon(line, label, thing)
        elif thing not in worn:
            _add_item(line, label, thing.typed)
            continue
        if thing.carried not in (None, 1):  # only an item has a count
            line.stated.append(Stated("items", (Item(thing.name, thing.carried or 0),)))
        if thing.has_remark:
            line.remarks.append(thing.typed)


def _is_remark(typed: str) -> bool:
    return fold(typed).split(" ")[0].rstrip(":") in _REMARKS


def _kind_of(thing: Thing, under: str, *, is_alone: bool) -> str:
    """Which field a thing goes to, when it is listed under a label for the field `under`."""
    words = _words(thing.name)
    if thing.carried == 0:
        return "items"
    if thing.is_quoted and under != "gear":
        return under
    if thing.points_of:
        return _FIELD_WITH[thing.points_of]
    if under == "items" and not _is_one_house_thing(thing):
        return "items"
    if _armour_part(thing):
        return "armour"
    if _house_weapon(thing):
        return "weapons"
    if under == "armour":
        return "armour"
    if under == "weapons" and is_alone:
        return "weapons"
    is_ammunition = any(word in _AMMUNITION for word in words)
    has_damage = thing.points is not None and thing.points <= MOST_POINTS and not is_ammunition
    if has_damage and (under == "weapons" or thing.skill):
        return "weapons"
    return "items"


def _is_one_house_thing(thing: Thing) -> bool:
    """Under Items, "spear" is a weapon, but "3 spears" and "wolf hide" are goods."""
    words = _words(thing.name)
    is_one = thing.carried in (None, 1) and thing.points in (None, 1) and not thing.has_remark
    key = "".join(words)
    return is_one and (key in _HOUSE_WEAPONS or key in _ARMOUR_PARTS or key == "bronzepanoply")


def _noun_phrase(thing: Thing) -> list[str]:
    """The words of a name up to its noun: "old spear" of "old spear of Ares"."""
    return _words(re.split(r" (?:of|with|named|called) | [\"“]", fold(thing.name))[0])


def _house_weapon(thing: Thing) -> str | None:
    """An "oak spear" is a spear, and a "longbow" a bow."""
    words = _noun_phrase(thing)
    noun = _SORT_OF_WEAPON.sub("", "".join(words[-1:]))
    return _HOUSE_WEAPONS.get("".join(words[-2:])) or _HOUSE_WEAPONS.get(noun)


def _armour_part(thing: Thing) -> str | None:
    words = _noun_phrase(thing)
    if words[-1:] in (["armour"], ["armor"], ["cuiras"]):  # "linen armour"
        words.pop()
    if words and words[-1] in _ARMOUR_PARTS:
        return words[-1]
    return None


def _add_weapon(line: Line, label: Piece, thing: Thing) -> None:
    name, damage = thing.name or "Weapon", thing.points
    if damage is None and (house := _house_weapon(thing)):
        damage = WEAPONS[house]
        if _words(name) == _words(house):
            name = house
    weapon = checked_weapon(name, damage)
    if thing.skill:
        weapon = weapon._replace(skill=SKILL_WORDS[thing.skill])
    line.stated.append(Stated("weapons", (weapon,), is_guess=label.field != "weapons"))


def _add_armour(line: Line, label: Piece, things: list[Thing]) -> set[Thing]:
    """A sheet has one armour, so its parts are added up. Return those that add to it."""
    numbered = [thing for thing in things if thing.points is not None]
    protection = sum(thing.points or 0 for thing in numbered)
    if numbered == things[-1:]:  # "Linen, shield and helmet 3" has one number for all
        worn = things
    else:
        house, parts = _best_house_armour(thing for thing in things if thing.points is None)
        protection += ARMOURS.get(house, 0)
        worn = [thing for thing in things if thing.points is not None or thing in parts]

    is_guess = label.field != "armour"
    if worn:
        name = _armour_name(worn)
        if len(worn) > 1 and len(name) > GEAR_NAME_LIMIT:
            line.remarks.append(name)
            name = _armour_name(
                [each._replace(name=_armour_part(each) or each.name) for each in worn]
            )
        line.stated.append(Stated("armour", checked_armour(name, protection), is_guess))
    elif len(things) == 1 and not is_guess:
        checked_armour(things[0].name, None)  # refuses it, and asks for its protection
    return set(worn)


def _best_house_armour(things: Iterable[Thing]) -> tuple[str, list[Thing]]:
    """The best that these things make up, and which of them it takes."""
    by_part = {_armour_part(thing): thing for thing in things}
    whole = [parts for parts in _HOUSE_ARMOURS if parts <= by_part.keys()]
    if not whole:
        return "", []
    best = max(whole, key=lambda parts: ARMOURS[_HOUSE_ARMOURS[parts]])
    return _HOUSE_ARMOURS[best], [by_part[part] for part in best]


def _armour_name(worn: list[Thing]) -> str:
    *others, last = [thing.name or "Armour" for thing in worn]
    if not others and worn[0].points is not None:
        return last
    name = last
    if others:
        name = f"{', '.join(others)} and {last}"
    return next((house for house in ARMOURS if sorted(_words(house)) == sorted(_words(name))), name)


def _add_item(line: Line, label: Piece, typed: str) -> None:
    item = read_item(typed)
    if not item.name and fold(label.text) in MONEY_LABELS:
        item = replace(item, name=label.text)
    if len(item.name) > GEAR_NAME_LIMIT:
        line.remarks.append(typed)
    else:
        line.stated.append(Stated("items", (item,)))


def settle_repeats(lines: list[Line]) -> None:
    """Gear under its own label comes first. A second armour from another list is an item."""
    gear = [each for line in lines for each in line.stated if each.value and not each.is_guess]
    weapons = {fold(each.value[0].name) for each in gear if each.field == "weapons"}
    armour = next((each.value for each in gear if each.field == "armour"), None)
    for line in lines:
        for place, (name, value, is_guess) in enumerate(line.stated):
            if name == "weapons" and is_guess:
                if fold(value[0].name) in weapons:
                    line.stated[place] = Stated("repeat", value[0].name)
                weapons.add(fold(value[0].name))
            elif name == "armour" and is_guess:
                if armour is None:
                    armour = value
                elif set(_words(value.name)) <= set(_words(armour.name)):
                    line.stated[place] = Stated("repeat", value.name)
                else:
                    line.stated[place] = Stated("items", (Item(value.name),))
