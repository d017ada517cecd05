"""Gear and skills: what they may be, and the edge that they give."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from rules.action import Edge
from rules.character import Character, CharacterKind, Item, Skill
from rules.names import fold, name_among

# The highest damage of a weapon, and protection of armour.
MOST_POINTS = 9
MOST_WEAPONS = 8
MOST_SKILLS = 20
MOST_KINDS = 40
MOST_OF_A_KIND = 999_999

# House values, for those who do not want to choose.
WEAPONS: Mapping[str, int] = MappingProxyType(
    {
        "Knife": 1, "Sling": 1, "Club": 2, "Javelin": 2, "Bow": 2, "Spear": 3, "Sword": 3,
        "Axe": 3, "Great axe": 4, "Lance": 4, "Rifle": 4,
    }
)  # fmt: skip
ARMOURS: Mapping[str, int] = MappingProxyType(
    {
        "Shield": 1,
        "Hides": 1,
        "Shield and helmet": 2,
        "Linen, shield and helmet": 3,
        "Bronze panoply": 4,
    }
)


def default_skill(kind: CharacterKind) -> Skill | None:
    """A hero is skilled with a new weapon, and a foe has no edge."""
    return "skilled" if kind == "hero" else None


def weapon_edge(character: Character) -> Edge | None:
    """The edge that the weapon in hand gives an attack."""
    if character.weapon is None or character.weapon.skill is None:
        return None
    if character.weapon.skill == "skilled":
        return Edge.ADVANTAGE
    return Edge.DISADVANTAGE


def skill_edge(character: Character, skill: str) -> Edge | None:
    """An action that names one of the character's skills has an advantage."""
    if skill and name_among(skill, character.skills):
        return Edge.ADVANTAGE
    return None


def combined(*edges: Edge | None) -> Edge | None:
    """An action has one edge at most: those alike are one, and two unlike cancel."""
    kinds = set(edges) - {None}
    if len(kinds) != 1:
        return None
    return kinds.pop()


def carried(character: Character, name: str) -> int:
    """How many of an item a character has, however its name is spelt."""
    key = fold(name)
    return next((each.count for each in character.items if fold(each.name) == key), 0)


def with_count(character: Character, name: str, count: int) -> Character:
    """The character with so many of an item. With none, it leaves the sheet."""
    counts = {each.name: each.count for each in character.items}
    counts[name] = count
    items = tuple(Item(each, held) for each, held in counts.items() if held > 0)
    return replace(character, items=items)
