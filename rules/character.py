"""The sheet of a hero or a foe, and the numbers that follow from it."""

import math
from dataclasses import dataclass
from typing import Literal

from rules.scores import ABILITIES, MANIAS, PILLARS, Score

CharacterKind = Literal["hero", "foe"]

Skill = Literal["skilled", "unskilled"]

BEST_ABILITY = 6
CEILING = 18
DOOM = 7
MOST_RAGE = 2

_RANGES: dict[str, tuple[int, int]] = {
    **dict.fromkeys(map(str, MANIAS), (0, CEILING)),
    **dict.fromkeys(("blessings", "saved", "curses", "boost", "growth"), (0, 99)),
    **dict.fromkeys(("deeds", "wounds"), (0, 9999)),
    "pathos_earned": (-9999, 9999),
    "madness": (0, DOOM),
    "rage": (0, MOST_RAGE),
}
# The lowest and highest value of every number on a sheet.
BOUNDS: dict[CharacterKind, dict[str, tuple[int, int]]] = {
    "hero": {**dict.fromkeys(map(str, ABILITIES), (1, BEST_ABILITY)), **_RANGES},
    "foe": {**dict.fromkeys(map(str, ABILITIES), (1, CEILING)), **_RANGES},
}


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    damage: int
    skill: Skill | None = None


@dataclass(frozen=True, slots=True)
class Armour:
    name: str
    protection: int


@dataclass(frozen=True, slots=True)
class Item:
    """Something that is carried, and has no rules."""

    name: str
    count: int = 1


@dataclass(frozen=True, kw_only=True)
class Character:
    name: str = ""
    kind: CharacterKind = "hero"
    notes: str = ""

    strength: int = 3
    stamina: int = 3
    agility: int = 3
    knit: int = 3
    kit: int = 3
    wit: int = 3
    animism: int = 3
    social: int = 3
    esoteric: int = 3

    discord: int = 0
    fear: int = 0
    rout: int = 0

    deeds: int = 0
    pathos_earned: int = 0
    madness: int = 0
    wounds: int = 0

    blessings: int = 0
    saved: int = 0
    curses: int = 0
    jinxed: bool = False
    boost: int = 0

    berserker: bool = False
    rage: int = 0
    growth: int = 0
    barbarian: bool = False
    prelude_done: bool = False
    dead: bool = False
    retired: bool = False
    # A foe who fights on the heroes' side.
    ally: bool = False

    people: str = ""
    # The first is in hand.
    weapons: tuple[Weapon, ...] = ()
    armour: Armour | None = None
    skills: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()

    @property
    def weapon(self) -> Weapon | None:
        if not self.weapons:
            return None
        return self.weapons[0]

    def total(self, pillar: Score) -> int:
        """A pillar's own sum, before rage and the ceiling."""
        first, second, third = PILLARS[pillar]
        return int(getattr(self, first) + getattr(self, second) + getattr(self, third))

    def score(self, score: Score) -> int:
        """The number that a check of this score is read against."""
        if score is Score.PATHOS:
            return max(0, self.base_pathos + self.pathos_earned)
        if score is Score.BODY and self.raging:
            return min(CEILING, self.total(score) + self.animism)
        if score in PILLARS:
            return min(CEILING, self.total(score))
        return int(getattr(self, score))

    @property
    def base_pathos(self) -> int:
        return math.ceil(self.deeds / 10) + self.stamina + self.animism

    @property
    def is_foe(self) -> bool:
        return self.kind == "foe"

    @property
    def raging(self) -> bool:
        return self.rage > 0 and not self.is_foe

    @property
    def doomed(self) -> bool:
        return self.madness == DOOM and not self.is_foe

    @property
    def full_hit_points(self) -> int:
        body = self.strength + self.stamina + self.agility
        if self.raging:
            return body + self.animism + self.esoteric
        return body

    @property
    def hit_points(self) -> int:
        return self.full_hit_points - self.wounds

    @property
    def at_deaths_door(self) -> bool:
        return self.wounds >= self.full_hit_points

    @property
    def down(self) -> bool:
        return self.dead or self.wounds >= self.full_hit_points
