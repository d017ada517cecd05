"""What follows the label of a weapon, armour, skills or items."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.formats.gear import SKILL_WORDS, checked_armour, checked_weapon
from bot.formats.labels import MONEY
from bot.formats.text import fold
from bot.formats.typed_sheet.pieces import Is, Line, Stated
from bot.formats.unreadable import Unreadable
from rules.character import Item
from rules.gear import ARMOURS, WEAPONS

_NOTHING = ("none", "no", "nothing", "n/a", "unarmed", "")
_ITS_NUMBER = ("damage", "dmg", "dam", "protection", "prot")
# What people note of a weapon, and is none itself.
_NO_WEAPON = ("range", "reach", "weight", "ammo", "cost", "speed", "length", "hands")


# In "50 ft of rope", the number is no count.
_MEASURES = (
    "ft",
    "feet",
    "foot",
    "m",
    "metres",
    "meters",
    "yards",
    "lb",
    "lbs",
    "kg",
    "oz",
    "days",
)


class _Named(NamedTuple):
    name: str
    number: int | None
    skill: str
    is_guess: bool


def read_gear(line: Line, name: str, first: int, stop: int, *, plural: bool) -> None:
    """Read the pieces from `first` to `stop`, which follow a label for the field `name`."""
    if fold(line.words(first, stop)) in _NOTHING and line.at(first).kind is not Is.QUOTED:
        line.use(first, stop)
        line.stated.append(Stated(name, ()))
    elif name == "skills":
        skills = (line.words(*span) for span in _spans(line, first, stop, at=",;|·•"))
        line.use(first, stop)
        line.stated.append(Stated(name, tuple(filter(None, skills))))
    elif name == "items":
        for span in _spans(line, first, stop, at=",;|·•"):
            _item(line, *span)
    elif name == "armour":
        _armour(line, first, stop)
    else:
        for place, span in enumerate(_spans(line, first, stop, at=",;|·•/&.and")):
            _weapon(line, *span, is_first=place == 0, plural=plural)


def _spans(line: Line, first: int, stop: int, at: str) -> Iterator[tuple[int, int]]:
    """Split at these marks, outside brackets, unless what follows says more of the same thing."""
    depth = 0
    for place in range(first, stop):
        piece, after = line.at(place), line.at(place + 1)
        depth = max(0, depth + (piece.kind is Is.OPEN) - (piece.kind is Is.CLOSE))
        is_lone_number = after.kind is Is.NUMBER and line.at(place + 2).kind is not Is.WORD
        says_more = "and" in at and (
            is_lone_number or fold(after.text) in (*_ITS_NUMBER, *SKILL_WORDS)
        )
        if piece.kind is Is.GAP and fold(piece.text) in at and not (depth or says_more):
            if place > first:
                yield first, place
            first = place + 1
    if first < stop:
        yield first, stop


def _named(line: Line, first: int, stop: int) -> _Named:
    """A name, and after it any number, word of skill or remark in brackets."""
    while line.at(first).kind in (Is.NUMBER, Is.COUNT) and line.at(first + 1).kind is Is.WORD:
        first += 1  # how many are carried
    kinds = [each.kind for each in line.pieces[first:stop]]
    numbers = [first + at for at, kind in enumerate(kinds) if kind is Is.NUMBER]
    # Of "1d6 + 1" or "3/4", no number is the value.
    is_muddled = Is.DICE in kinds or any(line.at(at - 1).text == "/" for at in numbers)
    value = numbers[-1] if numbers and not is_muddled else None
    end = first
    while end < stop and end != value and not _ends_a_name(line, end):
        end += 1
    line.use(first, end)
    if value is not None:
        line.use(value - (line.at(value - 1).text == "+"), value + 1)
    rest = fold(" ".join(each.text for each in line.pieces[end:stop]))
    skill = next((word for word in SKILL_WORDS if re.search(rf"\b{word}\b", rest)), "")
    is_guess = any(at < end for at in numbers) or (
        value is not None and line.at(value + 1).kind is Is.WORD and not skill
    )
    number = None if value is None else line.at(value).number
    return _Named(
        line.words(first, end), number, skill, is_guess or (value is not None and number is None)
    )


def _ends_a_name(line: Line, place: int) -> bool:
    piece = line.at(place)
    words = fold(piece.text), fold(f"{piece.text} {line.at(place + 1).text}")
    return (
        piece.kind in (Is.OPEN, Is.COLON, Is.DICE, Is.COUNT, Is.MARKS)
        or (piece.kind is Is.NUMBER and line.at(place + 1).kind is not Is.NUMBER)
        or any(each in (*_ITS_NUMBER, *SKILL_WORDS) for each in words)
    )


def _key(name: str) -> str:
    words = re.findall(r"\w+", fold(name))
    return "".join(
        word.removesuffix("s") for word in words if word not in ("a", "an", "the", "and")
    )


def _in_the_house(item: _Named, house: Mapping[str, int]) -> _Named:
    """With no number, "a spear" takes the house value, and so does "oak spear", as a guess."""
    if item.number is not None:
        return item
    if known := next((each for each in house if _key(each) == _key(item.name)), None):
        return item._replace(name=known, number=house[known])
    alike = [each for each in house if _key(each) in map(_key, item.name.split())]
    return item._replace(number=house[alike[-1]], is_guess=True) if alike else item


def _weapon(line: Line, first: int, stop: int, *, is_first: bool, plural: bool) -> None:
    if fold(line.at(first).text) in _NO_WEAPON and not is_first:
        return
    item = _in_the_house(_named(line, first, stop), WEAPONS)
    if item.number is None and not is_first:
        line.stated.append(Stated("weapons", (), is_guess=True))
        return
    weapon = checked_weapon(item.name or "Weapon", item.number)
    if item.skill:
        weapon = weapon._replace(skill=SKILL_WORDS[item.skill])
    is_expected = (
        is_first or _key(item.name) in map(_key, WEAPONS) or (plural and item.name[:1].isupper())
    )
    line.stated.append(Stated("weapons", (weapon,), item.is_guess or not is_expected))


def _armour(line: Line, first: int, stop: int) -> None:
    """A sheet has one armour, so pieces that each have a number are added up, as a guess."""
    spans = [(first, stop)]
    if sum(each.kind is Is.NUMBER for each in line.pieces[first:stop]) > 1:
        spans = list(_spans(line, first, stop, at=",;|·•/&.and"))
    items = [_in_the_house(_named(line, *span), ARMOURS) for span in spans]
    numbers = [item.number for item in items if item.number is not None]
    name = ", ".join(item.name for item in items if item.name) or "Armour"
    armour = checked_armour(name, sum(numbers) if numbers else None)
    line.stated.append(Stated("armour", armour, len(items) > 1 or items[0].is_guess))


def _item(line: Line, first: int, stop: int) -> None:
    """Such as "12 drachmas" or "torches x3". Another number stays in the name, as a guess."""
    numbers = [at for at in range(first, stop) if line.at(at).kind in (Is.NUMBER, Is.COUNT)]
    line.use(first, stop)
    if any(line.at(at).number is None for at in numbers):
        raise Unreadable("The count of an item must be a whole number.")
    count, is_guess = None, False
    if numbers[:1] == [first] and fold(line.at(first + 1).text) not in _MEASURES:
        count, first = line.at(first).number, first + 1
    elif numbers and all(line.at(at).kind is Is.CLOSE for at in range(numbers[-1] + 1, stop)):
        # "Colt 45" may be a name.
        is_guess = (
            line.at(numbers[-1]).kind is Is.NUMBER and line.at(numbers[-1] - 1).kind is Is.WORD
        )
        count, stop = line.at(numbers[-1]).number, numbers[-1]
    is_guess |= len(numbers) > (count is not None) or line.at(first).kind is Is.COLON
    is_guess |= any(p.kind in (Is.DICE, Is.MARKS, Is.COLON) for p in line.pieces[first : stop - 1])
    label = next((p.text for p in reversed(line.pieces[:first]) if p.field == "items"), "")
    name = line.words(first, stop) or (label if fold(label) in MONEY else "")
    items = () if count == 0 else (Item(name, count or 1),)
    line.stated.append(Stated("items", items, is_guess))
