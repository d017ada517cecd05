"""Heroes to start with, after examples in the book. Their gear is ours."""

from collections.abc import Mapping
from types import MappingProxyType

from rules.character import Armour, Character, Weapon
from rules.copying import amended
from rules.gear import ARMOURS, WEAPONS
from rules.scores import ABILITIES, MANIAS


def _hero(
    name: str,
    abilities: str,
    manias: tuple[int, int, int],
    deeds: int,
    weapon: str,
    armour: str = "",
) -> Character:
    numbers = [*map(int, abilities.replace(" ", "")), *manias]
    scores = dict(zip(ABILITIES + MANIAS, numbers, strict=True))
    hero = Character(
        name=name,
        deeds=deeds,
        weapons=(Weapon(weapon, WEAPONS[weapon], "skilled"),),
        armour=Armour(armour, ARMOURS[armour]) if armour else None,
    )
    return amended(hero, scores)


_LINEN = "Linen, shield and helmet"

READY_MADE: Mapping[str, Character] = MappingProxyType(
    {
        hero.name: hero
        for hero in (
            _hero("Alexander", "465 466 666", (6, 7, 9), 1, "Lance", _LINEN),
            _hero("Alexander in India", "465 466 666", (18, 18, 18), 100, "Lance", _LINEN),
            _hero("Private Ed", "333 464 213", (0, 5, 0), 0, "Rifle"),
            _hero("Eteus", "445 423 423", (4, 1, 1), 0, "Javelin", "Shield"),
            _hero("Achilles", "666 644 633", (18, 15, 3), 0, "Spear", "Bronze panoply"),
        )
    }
)
