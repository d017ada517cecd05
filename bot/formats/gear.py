"""Gear as people state it: its limits, and the values that they may leave out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from bot.formats.text import shorten
from bot.formats.unreadable import Unreadable
from rules.character import Armour, Character, CharacterKind, Item, Skill, Weapon
from rules.gear import (
    ARMOURS,
    MOST_KINDS,
    MOST_OF_A_KIND,
    MOST_POINTS,
    MOST_SKILLS,
    MOST_WEAPONS,
    WEAPONS,
    default_skill,
)
from rules.names import fold, name_among

GEAR_NAME_LIMIT = 40
PEOPLE_LIMIT = 100

NO_GEAR: Mapping[str, object] = {
    "people": "",
    "weapons": (),
    "armour": None,
    "skills": (),
    "items": (),
}
SKILL_WORDS: Mapping[str, Skill | None] = {
    "skilled": "skilled",
    "unskilled": "unskilled",
    "no edge": None,
    "neither": None,
}


class StatedWeapon(NamedTuple):
    """The usual skill depends on who carries it, which a later line may say."""

    name: str
    damage: int
    skill: Skill | Literal["usual"] | None = "usual"

    def carried_by(self, kind: CharacterKind) -> Weapon:
        if self.skill == "usual":
            skill = default_skill(kind)
        else:
            skill = self.skill
        return Weapon(self.name, self.damage, skill)


def checked_weapon(name: str, damage: int | None) -> StatedWeapon:
    return StatedWeapon(name, _points("weapon", name, "damage", damage, WEAPONS))


def checked_armour(name: str, protection: int | None) -> Armour:
    return Armour(name, _points("armour", name, "protection", protection, ARMOURS))


def _points(thing: str, name: str, what: str, given: int | None, house: Mapping[str, int]) -> int:
    _check_name(thing, name)
    if given is None:
        if known := name_among(name, house):
            return house[known]
        raise Unreadable(
            f"The {thing} “{name}” has no house value: give its {what}, 0 to {MOST_POINTS}."
        )
    if not 0 <= given <= MOST_POINTS:
        raise Unreadable(
            f"The {what} of the {thing} “{name}” must be 0 to {MOST_POINTS}, not {given:,}."
        )
    return given


def check_people(people: str) -> None:
    if len(people) > PEOPLE_LIMIT:
        raise Unreadable(f"People has {len(people):,} characters: shorten it to {PEOPLE_LIMIT}.")


def check_names(thing: Literal["weapon", "skill", "item"], names: Sequence[str]) -> None:
    most = {"weapon": MOST_WEAPONS, "skill": MOST_SKILLS, "item": MOST_KINDS}[thing]
    if len(names) > most:
        if thing == "item":
            kinds = "kinds of item"
        else:
            kinds = f"{thing}s"
        raise Unreadable(f"A sheet holds {most} {kinds} at most, not {len(names):,}: drop some.")
    times = Counter(map(fold, names))
    for name in names:
        _check_name(thing, name)
        if times[fold(name)] > 1:
            raise Unreadable(f"The {thing} “{name}” is stated twice: keep one.")


def check_items(items: Sequence[Item]) -> None:
    check_names("item", [each.name for each in items])
    for each in items:
        if not 1 <= each.count <= MOST_OF_A_KIND:
            raise Unreadable(
                f"The count of “{each.name}” must be 1 to {MOST_OF_A_KIND:,}, not {each.count:,}."
            )


def _check_name(thing: str, name: str) -> None:
    if not fold(name):
        raise Unreadable(f"The {thing} has no name: give one.")
    if len(name) > GEAR_NAME_LIMIT:
        raise Unreadable(
            f"The name of the {thing} “{shorten(name, GEAR_NAME_LIMIT)}” has "
            f"{len(name):,} characters: shorten it to {GEAR_NAME_LIMIT}."
        )


def dropped_gear(before: Character, after: Character) -> list[str]:
    """The names of all that a change takes off a sheet."""

    dropped = [name for _, name in sorted(_gear_of(before) - _gear_of(after))]
    if before.people and not after.people:
        dropped.append(before.people)
    return dropped


def _gear_of(character: Character) -> set[tuple[str, str]]:
    """The kind and the name of each thing on a sheet."""
    gear = {("weapon", each.name) for each in character.weapons}
    gear |= {("skill", each) for each in character.skills}
    gear |= {("item", each.name) for each in character.items}
    if character.armour:
        gear.add(("armour", character.armour.name))
    return gear
