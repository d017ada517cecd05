"""Everything that can happen in a move, as data. Whoever shows it supplies the words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, dataclass_transform

from rules.dice import Die, Roll
from rules.scores import Score

RerollCause = Literal[
    "advantage", "blessing", "burned_blessing", "burned_saved", "disadvantage", "jinx", "curse"
]
Held = Literal["blessings", "curses", "saved", "boost", "growth"]
OverreachUse = Literal["curses", "wounds", "boost"]
Adjustable = Literal[
    "blessings", "curses", "saved", "deeds", "pathos", "discord", "fear", "rout", "madness"
]
Mark = Literal["dead", "alive", "retired", "cured", "barbarian", "civilised", "ally", "enemy"]


@dataclass_transform(frozen_default=True)
class Beat:
    """One thing that happened. Every subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class DieBeat(Beat):
    """A beat that holds a die. Each die rolled is in exactly one."""

    die: Die


def dice_in(beats: Iterable[Beat]) -> list[Die]:
    """Every die that was rolled in these beats, in order."""
    return [beat.die for beat in beats if isinstance(beat, DieBeat)]


# The sheet


class Born(DieBeat):
    ability: Score


class Swapped(Beat):
    first: Score
    second: Score


class AbilityRaised(Beat):
    ability: Score
    to: int


class AbilityLowered(Beat):
    ability: Score
    to: int


class ManiaRaised(Beat):
    mania: Score
    to: int


class ManiaOverflowed(Beat):
    mania: Score
    madness: int


class PathosEarned(Beat):
    amount: int


class Adjusted(Beat):
    what: Adjustable
    before: int
    after: int


class Marked(Beat):
    state: Mark


class PreludeTried(DieBeat):
    die: Roll
    saved: int
    curses: int


# An action


class Boosted(Beat):
    amount: int
    # The ceiling of 18 took some of it.
    capped: bool = False


class Tried(DieBeat):
    die: Roll


def last_roll(beats: Iterable[Beat]) -> Roll:
    """Of an action's beats, the die that stands."""
    return [beat.die for beat in beats if isinstance(beat, Tried)][-1]


class Rerolled(Beat):
    cause: RerollCause


class Faded(Beat):
    what: Literal["blessing", "jinx", "boost"]


class HubrisTested(DieBeat):
    die: Roll


class RoutAwoke(DieBeat):
    """The surge of a hero who had no Rout."""

    amount: int


class RoutSurged(DieBeat):
    die: Roll


class Jinxed(Beat):
    pass


class Overreached(Beat):
    use: OverreachUse
    amount: int


class Dealt(Beat):
    """What a scene of an episode brings."""

    what: Literal["wounds", "curses", "blessings"]
    amount: int


# Madness and rage


class MadnessChecked(DieBeat):
    result: Literal["held", "lashed_out", "amok"]
    before: int
    after: int


class Doomed(Beat):
    pass


class Capped(Beat):
    """Some of what was just won or dealt is lost, since a sheet holds only so many."""

    what: Held
    gained: int
    most: int


class MadnessStopped(Beat):
    """The seventh point did not come, since what was played is not deadly."""


class Roused(Beat):
    by: Literal["rite", "fury"]
    madness: int
    body: int
    hit_points: int


class RageEnded(Beat):
    pass


class NightPassed(DieBeat):
    result: Literal["growth", "rest", "madness", "amok"]
    before: int
    after: int


class Died(Beat):
    cause: Literal["wounds", "doom", "fate"]
    # Set only for a death by wounds.
    wounds: int = 0
    body: int = 0


# Battle


class Wounded(Beat):
    amount: int
    rage: int
    rout: int
    fear: int
    total: int


class Struck(Beat):
    """A blow's sum. Wounded follows, with what rage and manias made of it."""

    margin: int
    weapon: int
    guard: int


class Withdrew(Beat):
    how: Literal["fled", "yielded", "returned"]


class Shielded(Beat):
    """The hero has taken up the shield, for a friend or for himself."""


class Reeled(Beat):
    """A feat has cost this enemy its next turn, and its guard against the next blow."""


class HeldBack(Beat):
    """A foe's turn went by: it was reeling, or the press left it nobody to attack."""

    why: Literal["reeling", "press"]


class NerveTested(DieBeat):
    die: Roll


class FateTried(DieBeat):
    """A die at Death's Door."""

    die: Roll
    again: bool


class Fell(Beat):
    """Hit points went from above 0 to 0 or below."""


class Healed(Beat):
    amount: int


class Envisioned(DieBeat):
    die: Roll


class Invoked(Beat):
    mania: Score
    points: int


class MadeTheDifference(Beat):
    """An invoked mania, or a vision (Pathos), made the difference."""

    score: Score


class Contended(DieBeat):
    die: Roll
    vision: int
    discord: int


class ContestWon(Beat):
    advantages: int


class ShareWon(Beat):
    """One fighter's part of the contest's winnings, when the leader does not keep them all."""

    advantages: int


class DuelWon(Beat):
    pass


class LeftTheField(Beat):
    """At a battle's end, this foe had fled or yielded."""

    how: Literal["fled", "yielded"]


class DeedEarned(Beat):
    pass


class ShadowMet(DieBeat):
    die: Roll
    again: bool


class ShadowFell(DieBeat):
    die: Roll


# Episodes


class LotCast(DieBeat):
    """A story's own die: a draw from a deck, a chance, or a random lead."""


class WentWithout(Beat):
    """A hero could not use or carry what a scene gave."""

    what: Literal["items", "skill", "weapon", "armour"]
    why: Literal["no_room", "has_as_good"]


class Spared(Beat):
    """What could have killed or doomed a hero was not played, since nobody pressed Face it."""


# Free dice


class Thrown(DieBeat):
    term: int
    kept: bool
