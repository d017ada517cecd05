"""What an `if` or an `unless` can ask, about the story or about a hero."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from rules.character import Character
from rules.gear import carried
from rules.names import fold, name_among
from rules.scores import Score

if TYPE_CHECKING:
    from rules.episodes.story import Situation

Sign = Literal["<", "<=", "=", ">=", ">"]
SheetNumber = Literal["hp", "wounds", "madness", "deeds", "curses", "blessings"]
HeroState = Literal["berserker", "raging", "doomed", "barbarian"]

_COMPARE: Mapping[Sign, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


@dataclass(frozen=True)
class Comparison:
    sign: Sign
    number: int

    def holds(self, value: int) -> bool:
        return _COMPARE[self.sign](value, self.number)


def number_of(hero: Character, what: Score | SheetNumber) -> int:
    """A score, or another number of a hero's sheet."""
    if isinstance(what, Score):
        return hero.score(what)
    if what == "hp":
        return hero.hit_points
    return int(getattr(hero, what))


# About a hero


@dataclass(frozen=True)
class NumberIs:
    """`wit >= 5`"""

    what: Score | SheetNumber
    comparison: Comparison

    def holds_for(self, hero: Character) -> bool:
        return self.comparison.holds(number_of(hero, self.what))


@dataclass(frozen=True)
class Has:
    """`has 10 Drachmas`. A weapon or armour counts as one."""

    name: str
    count: int = 1

    def holds_for(self, hero: Character) -> bool:
        arms = [weapon.name for weapon in hero.weapons]
        if hero.armour:
            arms.append(hero.armour.name)
        count = carried(hero, self.name)
        if name_among(self.name, arms):
            count += 1
        return count >= self.count


@dataclass(frozen=True)
class Knows:
    """`knows Climbing`"""

    skill: str

    def holds_for(self, hero: Character) -> bool:
        return name_among(self.skill, hero.skills) is not None


@dataclass(frozen=True)
class Named:
    """`named Alexander`: the hero's name is those words, or starts with them."""

    name: str

    def holds_for(self, hero: Character) -> bool:
        return re.match(rf"{re.escape(fold(self.name))}(?![\w'])", fold(hero.name)) is not None


@dataclass(frozen=True)
class Is:
    """`is berserker`"""

    state: HeroState

    def holds_for(self, hero: Character) -> bool:
        return bool(getattr(hero, self.state))


AboutAHero = NumberIs | Has | Knows | Named | Is


# About the story


@dataclass(frozen=True)
class FlagIsSet:
    """`angered`"""

    flag: str

    def holds(self, now: "Situation") -> bool:
        return now.has_flag(self.flag)


@dataclass(frozen=True)
class CounterIs:
    """`food <= 2`"""

    counter: str
    comparison: Comparison

    def holds(self, now: "Situation") -> bool:
        return self.comparison.holds(now.count(self.counter))


@dataclass(frozen=True)
class HeroesAre:
    """`heroes >= 3`: the size of the living party."""

    comparison: Comparison

    def holds(self, now: "Situation") -> bool:
        return self.comparison.holds(len(now.living))


@dataclass(frozen=True)
class DeathsAre:
    """`deaths >= 1`: how many of the party's heroes are dead."""

    comparison: Comparison

    def holds(self, now: "Situation") -> bool:
        return self.comparison.holds(sum(hero.dead for hero in now.heroes.values()))


@dataclass(frozen=True)
class VisitsAre:
    """`visits = 1`: the visits to this scene, this one included."""

    comparison: Comparison

    def holds(self, now: "Situation") -> bool:
        return self.comparison.holds(now.story.visit)


@dataclass(frozen=True)
class With:
    """`with goatherd`: that one of the cast is with the party, and standing."""

    ally: str

    def holds(self, now: "Situation") -> bool:
        return any(ally.key == self.ally and not ally.character.down for ally in now.allies)


@dataclass(frozen=True)
class OfTheLead:
    """`lead is berserker`"""

    condition: AboutAHero

    def holds(self, now: "Situation") -> bool:
        return now.lead in now.living and self.condition.holds_for(now.heroes[now.lead])


AboutTheStory = FlagIsSet | CounterIs | HeroesAre | DeathsAre | VisitsAre | With | OfTheLead
Condition = AboutAHero | AboutTheStory


@dataclass(frozen=True)
class Conditions:
    """An `if` and an `unless`."""

    only_if: tuple[Condition, ...] = ()
    unless: tuple[Condition, ...] = ()

    def hold(self, now: "Situation", among: Iterable[int] | None = None) -> bool:
        """Whether all of `if` hold, for one and the same hero, and none of `unless` for anyone.

        The heroes are the living party, unless they are given.
        """
        if among is None:
            among = now.living
        heroes = [now.heroes[who] for who in among]
        if any(_holds_for_anyone(each, now, heroes) for each in self.unless):
            return False
        about_the_story = (each for each in self.only_if if not isinstance(each, AboutAHero))
        if not all(each.holds(now) for each in about_the_story):
            return False
        if not self._about_a_hero:
            return True
        return any(map(self._are_met_by, heroes))

    def hero_who_meets(self, now: "Situation") -> int | None:
        """The lead if he meets the `if`, or else the first to have joined, the away last."""
        if not self._about_a_hero:
            return None
        meeting = now.here_or_else([who for who in now.living if self._are_met_by(now.heroes[who])])
        if now.lead in meeting:
            return now.lead
        return next(iter(meeting), None)

    @property
    def _about_a_hero(self) -> list[AboutAHero]:
        return [each for each in self.only_if if isinstance(each, AboutAHero)]

    def _are_met_by(self, hero: Character) -> bool:
        return all(each.holds_for(hero) for each in self._about_a_hero)


def _holds_for_anyone(condition: Condition, now: "Situation", heroes: list[Character]) -> bool:
    if isinstance(condition, AboutAHero):
        return any(map(condition.holds_for, heroes))
    return condition.holds(now)


ALWAYS = Conditions()
