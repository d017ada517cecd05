"""Who makes the decisions when an episode is played with no table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rules.character import Armour, Character, Weapon
from rules.copying import amended
from rules.creation import roll_hero
from rules.dice import Dice
from rules.episodes.choices import OpenChoice
from rules.episodes.story import HeroId, Situation

T = TypeVar("T")

_GEAR = {"weapons": (Weapon("Spear", 3, "skilled"),), "armour": Armour("Shield", 1)}
# For rolled heroes, in turn.
_NAMES = (
    "Damon", "Kallias", "Myron", "Phaon", "Brygos", "Lykos", "Hagnon", "Orsippos", "Zethos",
    "Straton", "Euphron", "Iason", "Glaukos", "Rhoikos", "Nearchos", "Telon", "Ariston", "Philon",
    "Medon", "Thrason",
)  # fmt: skip


class Players(Protocol):
    def vote(self, now: Situation, who: HeroId, choices: Sequence[OpenChoice], /) -> int:
        """The place of the choice that this hero votes for."""

    def offer(self, now: Situation, who: HeroId, places: Sequence[int], /) -> int | None:
        """The offer that this hero takes next, or None to stop."""

    def takes_the_rite(self, now: Situation, who: HeroId, /) -> bool: ...

    def roller(self, now: Situation, able: Sequence[HeroId], /) -> HeroId:
        """Who presses first, where one rolls for all."""

    def newcomer(self) -> Character:
        """A hero to take the place of a dead one."""


def rolled_hero(dice: Dice, name: str = "") -> Character:
    """Nine d6, a skilled weapon of 3, and armour 1."""
    hero = roll_hero(name, dice).character
    return amended(hero, _GEAR)


@dataclass
class RandomPlayers:
    """They choose evenly among all that is open to them."""

    dice: Dice
    # Those that the episode uses. As at Join, a new hero takes one of them.
    skills: Sequence[str] = ()
    heroes_rolled: int = 0

    def vote(self, _now: Situation, _who: HeroId, choices: Sequence[OpenChoice], /) -> int:
        return self._any_of(choices).place

    def offer(self, _now: Situation, _who: HeroId, places: Sequence[int], /) -> int | None:
        return self._any_of([*places, None])

    def takes_the_rite(self, _now: Situation, _who: HeroId, /) -> bool:
        return self._any_of([True, False])

    def roller(self, _now: Situation, able: Sequence[HeroId], /) -> HeroId:
        return self._any_of(able)

    def newcomer(self) -> Character:
        lap, place = divmod(self.heroes_rolled, len(_NAMES))
        self.heroes_rolled += 1
        hero = rolled_hero(self.dice, f"{_NAMES[place]} {lap + 1}" if lap else _NAMES[place])
        if self.skills:
            return amended(hero, {"skills": (self._any_of(self.skills),)})
        return hero

    def _any_of(self, things: Sequence[T]) -> T:
        return things[self.dice.roll(len(things)) - 1]
