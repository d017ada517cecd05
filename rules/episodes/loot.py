"""Giving a hero items, a skill, a weapon or armour, and taking a price from the party's packs."""

from collections.abc import Collection, Iterable

from rules.beats import WentWithout
from rules.character import Armour, Character, Weapon
from rules.episodes.episode import Price
from rules.episodes.story import HeroId, StoryStep
from rules.gear import (
    MOST_KINDS,
    MOST_OF_A_KIND,
    MOST_SKILLS,
    MOST_WEAPONS,
    carried,
    with_count,
)
from rules.names import fold, name_among
from rules.scratchpad import Scratchpad


def add_items(pad: Scratchpad, name: str, count: int) -> None:
    """Add to a count, or take from it. What the pack has no room for is left."""
    hero = pad.character
    spelling = name_among(name, (each.name for each in hero.items)) or name
    wanted = carried(hero, name) + count
    looted = with_count(hero, spelling, min(MOST_OF_A_KIND, wanted))
    if len(looted.items) <= MOST_KINDS:
        pad.character = looted
    if len(looted.items) > MOST_KINDS or wanted > MOST_OF_A_KIND:
        pad.tell(WentWithout("items", "no_room"))


def add_skill(pad: Scratchpad, skill: str) -> None:
    """Teach a skill that the hero lacks."""
    skills = pad.character.skills
    if name_among(skill, skills):
        pad.tell(WentWithout("skill", "has_as_good"))
    elif len(skills) >= MOST_SKILLS:
        pad.tell(WentWithout("skill", "no_room"))
    else:
        pad.set(skills=(*skills, skill))


def add_weapon(pad: Scratchpad, weapon: Weapon) -> None:
    """Give a weapon, which is taken in hand if it is better than the one there."""
    weapons = pad.character.weapons
    others = [each for each in weapons if fold(each.name) != fold(weapon.name)]
    if any(each.damage >= weapon.damage for each in weapons if each not in others):
        pad.tell(WentWithout("weapon", "has_as_good"))
    elif len(others) >= MOST_WEAPONS:
        pad.tell(WentWithout("weapon", "no_room"))
    elif weapons and weapons[0].damage >= weapon.damage:
        pad.set(weapons=(*others, weapon))
    else:
        pad.set(weapons=(weapon, *others))


def add_armour(pad: Scratchpad, armour: Armour) -> None:
    """Put on armour that is better than what is worn."""
    worn = pad.character.armour
    if worn and worn.protection >= armour.protection:
        pad.tell(WentWithout("armour", "has_as_good"))
    else:
        pad.set(armour=armour)


def can_pay(heroes: Iterable[Character], price: Price) -> bool:
    """Whether these heroes together carry all of a price."""
    packs = list(heroes)
    return all(sum(carried(hero, name) for hero in packs) >= n for name, n in price.items())


def pay(
    step: StoryStep, price: Price, payers: Iterable[HeroId], first: Collection[HeroId] = ()
) -> None:
    """Take a price from these heroes: from those in `first` first, and the richest first."""
    payers = list(payers)
    for name, count in price.items():
        held = {who: carried(step.now.heroes[who], name) for who in payers}
        owed = count
        for who in sorted(held, key=lambda who: (who not in first, -held[who])):
            share = min(owed, held[who])
            owed -= share
            if share:
                pad = Scratchpad(step.now.heroes[who])
                add_items(pad, name, -share)
                step.follow(who, pad.outcome())
