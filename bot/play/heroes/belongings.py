"""Finding a piece of gear by name, and what a sheet is with it or without it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.formats.counts import split_item_count
from bot.formats.gear import check_items
from bot.formats.gear_words import NAMED_GEAR, names_in
from bot.formats.sheet_codec import encode
from bot.play.core.lookup import quote_input
from bot.play.core.refusal import Refusal
from rules.character import Character
from rules.gear import MOST_KINDS, MOST_WEAPONS, carried, default_skill, with_count
from rules.names import name_among, one_line

# Some clients send a suggestion's label, such as "Spear · damage 3", in place of its value.
_SUGGESTED = re.compile(r"(.+) · (damage|protection|skill|count)(?: [\d,]+)?(?: · [a-z ]+)*")
_FIELDS = {"damage": "weapons", "protection": "armour", "skill": "skills", "count": "items"}


def spelt(typed: str, *known: str) -> str:
    """A name as it is already spelt, if it is known."""
    name = one_line(typed)
    if found := name_among(name, known):
        return found
    if suggested := _SUGGESTED.fullmatch(name):
        return name_among(suggested[1], known) or name
    return name


def name_and_count(c: Character, typed: str, count: int | None) -> tuple[str, int]:
    """With no count given, "12 arrows" is twelve, unless the character has gear of that name."""
    if count is not None:
        return typed, count
    held = [each.name for each in (*c.items, *c.weapons, c.armour) if each]
    if spelt(typed, *held) in held:
        return typed, 1
    name, count = split_item_count(one_line(typed))
    if count is None:
        return name, 1
    return name, count


def find_gear(c: Character, typed: str, among: Sequence[str] = NAMED_GEAR) -> tuple[str, str]:
    """Its field and its name. Of namesakes a weapon comes first, unless a suggestion says which."""
    suggested, stored = _SUGGESTED.fullmatch(one_line(typed)), encode(c)
    for field in among:
        name = name_among(suggested[1] if suggested else typed, names_in(field, stored[field]))
        if name and (not suggested or _FIELDS[suggested[2]] == field):
            return field, name
    if "skills" in among:
        kinds = "weapon, armour, skill"
    else:
        kinds = "weapon, armour"
    raise Refusal(
        f"{c.name} has no {kinds} or item called “{quote_input(typed)}”: "
        "pick one from the list, or see /sheet."
    )


def without(c: Character, field: str, name: str) -> Character:
    """The character, less one piece of gear or all of one item."""
    if field == "weapons":
        return replace(c, weapons=tuple(each for each in c.weapons if each.name != name))
    if field == "skills":
        return replace(c, skills=tuple(each for each in c.skills if each != name))
    if field == "armour":
        return replace(c, armour=None)
    return with_count(c, name, 0)


def with_more(c: Character, typed: str, count: int) -> Character:
    """The character with more or fewer of an item, if that is within the limits."""
    name = spelt(typed, *(each.name for each in c.items))
    held = carried(c, name)
    if held + count < 0:
        raise Refusal(
            f"{c.name} has {held:,} of “{quote_input(name)}”, not {-count:,}: "
            "see /sheet, and give a smaller count."
        )
    if not held and len(c.items) >= MOST_KINDS:
        raise Refusal(
            f"{c.name} has {MOST_KINDS} kinds of item, the limit: "
            f"drop one to make room for “{quote_input(name)}”."
        )
    changed = with_count(c, name, held + count)
    check_items(changed.items)
    return changed


def handed_over(
    giver: Character, taker: Character, field: str, name: str, count: int
) -> tuple[Character, Character]:
    """Both characters after a gift. Nothing that the taker has is replaced."""
    if count < 1:
        raise Refusal(f"A gift is of 1 or more: give “{name}” again, with such a count.")
    if field == "items":
        return with_more(giver, name, -count), with_more(taker, name, count)
    if count > 1:
        raise Refusal(f"{giver.name} has 1 of “{name}”, not {count:,}: leave the count out.")
    if field == "armour" and taker.armour:
        raise Refusal(f"{taker.name} wears armour already: it must go before “{name}” is given.")
    if field == "armour":
        return without(giver, field, name), replace(taker, armour=giver.armour)
    if len(taker.weapons) >= MOST_WEAPONS or name_among(name, (w.name for w in taker.weapons)):
        raise Refusal(
            f"{taker.name} has such a weapon already, or {MOST_WEAPONS} others: "
            f"one must go before “{name}” is given."
        )
    # Skill is the bearer's, and does not go with the weapon.
    [weapon] = [
        replace(w, skill=default_skill(taker.kind)) for w in giver.weapons if w.name == name
    ]
    return without(giver, field, name), replace(taker, weapons=(*taker.weapons, weapon))
