"""Foes for a GM in a hurry. They are ours, and not the book's."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from rules.character import Armour, Character, Weapon
from rules.creation import make_foe

# What a foe has, where nobody says otherwise.
ORDINARY_PILLAR = 9
ORDINARY_WEAPON = Weapon("Weapon", 2)


def _foe(
    name: str, pillars: tuple[int, int, int], weapon: Weapon, armour: Armour | None = None
) -> Character:
    return replace(make_foe(name, *pillars), weapons=(weapon,), armour=armour)


STOCK_FOES: Mapping[str, Character] = MappingProxyType(
    {
        foe.name: foe
        for foe in (
            _foe("Raider", (9, 9, 9), Weapon("Club", 2)),
            _foe("Spearman", (11, 9, 9), Weapon("Spear", 3), Armour("Shield and helmet", 2)),
            _foe(
                "Chieftain",
                (14, 11, 14),
                Weapon("Sword", 3, "skilled"),
                Armour("Shield and helmet", 2),
            ),
            _foe("Wolf", (8, 5, 9), Weapon("Fangs", 2)),
            _foe("Boar", (13, 3, 12), Weapon("Tusks", 3), Armour("Hide", 1)),
            _foe("Lion", (18, 5, 14), Weapon("Claws", 4)),
        )
    }
)
