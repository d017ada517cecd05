"""Exact chances, of success and of doom, found by playing a rule down every run of its dice."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial

from rules.action import Attempt, follow_from, require_attempt, roll_until_one_stands
from rules.beats import Doomed
from rules.character import CEILING, Character
from rules.dice import Dice, OutOfDice, Roll, ScriptedDice
from rules.hubris import wakes_hubris
from rules.madness import BRINK, check_madness_if_due, comes_first, is_due
from rules.scores import MANIAS
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import DEFAULTS, Settings


@dataclass(frozen=True, slots=True)
class Odds:
    target: int
    success: Fraction
    hubris: Fraction
    doom: Fraction


def odds(character: Character, attempt: Attempt, settings: Settings = DEFAULTS) -> Odds:
    """The exact chances that an action succeeds, wakes Hubris and dooms."""
    require_attempt(character, attempt)
    endings: dict[Roll, Fraction] = defaultdict(Fraction)
    for roll, chance in _endings(character, attempt):
        endings[roll] += chance
    success = hubris = doom = Fraction()
    for roll, chance in endings.items():
        if roll.success:
            success += chance
        if wakes_hubris(character, roll):
            hubris += chance
        doom += chance * chance_of_doom(
            character, partial(_around, character, attempt, roll, settings)
        )
    return Odds(attempt.read(character, 1).target, success, hubris, doom)


@lru_cache(maxsize=256)  # a menu asks it of every score, and autocomplete at every keystroke
def action_can_doom(character: Character, attempt: Attempt, settings: Settings = DEFAULTS) -> bool:
    """Whether an action can doom. Only its highest face is tried, since no other adds madness."""
    highest = attempt.read(character, attempt.score.sides)
    return can_doom(character, partial(_around, character, attempt, highest, settings))


def _around(
    character: Character, attempt: Attempt, roll: Roll, settings: Settings, dice: Dice
) -> Outcome:
    """All of an action but its own dice, which have come to `roll`."""
    pad = Scratchpad(character, dice, settings)
    if comes_first(character, attempt.score):
        check_madness_if_due(pad)
    follow_from(pad, attempt, roll)
    return pad.outcome()


def _endings(character: Character, attempt: Attempt) -> Iterator[tuple[Roll, Fraction]]:
    """Each die that can come to stand, with the chance of one way that it does."""
    # Faces with the same result share a branch, so a few dozen plays cover 20^5 runs.
    sides = attempt.score.sides
    alike = defaultdict(list)
    for face in range(1, sides + 1):
        alike[attempt.read(character, face).success, face == sides].append(face)

    branches: list[tuple[list[int], Fraction]] = [([], Fraction(1))]
    while branches:
        faces, chance = branches.pop()
        try:
            yield roll_until_one_stands(Scratchpad(character, ScriptedDice(faces)), attempt), chance
        except OutOfDice:
            branches += [
                ([*faces, group[0]], chance * Fraction(len(group), sides))
                for group in alike.values()
            ]


# A rule that has all that it needs but its dice.
Play = Callable[[Dice], Outcome]


def can_doom(hero: Character, play: Play) -> bool:
    """Whether any run of dice would doom the hero."""
    return within_reach_of_doom(hero) and any(_dooming_runs(play))


def chance_of_doom(hero: Character, play: Play) -> Fraction:
    """The exact chance that the dice doom the hero."""
    if not within_reach_of_doom(hero):
        return Fraction()
    return sum(_dooming_runs(play), Fraction())


def on_the_brink(hero: Character) -> bool:
    """Whether a hero is at madness 6, one point short of doom."""
    return is_due(hero) and hero.madness == BRINK


def within_reach_of_doom(hero: Character) -> bool:
    """Whether one move might doom: at madness 6, or lower down with a mania that can overflow."""
    # A contest can raise Discord twice.
    overflows = any(hero.score(mania) >= CEILING - 1 for mania in MANIAS)
    return on_the_brink(hero) or (is_due(hero) and overflows)


def _dooming_runs(play: Play) -> Iterator[Fraction]:
    return (chance for outcome, chance in every_outcome(play) if Doomed() in outcome.beats)


def every_outcome(
    play: Play, d20: Sequence[Sequence[int]] = ()
) -> Iterator[tuple[Outcome, Fraction]]:
    """Play a rule down every run of its dice, high faces first, since doom is likeliest there.

    `d20` may group the faces of a d20 that come to the same, so that one of each is played.
    """
    runs: list[tuple[list[int], Fraction]] = [([], Fraction(1))]
    while runs:
        faces, chance = runs.pop()
        try:
            outcome = play(ScriptedDice(faces))
        except OutOfDice as wanted:
            sides = wanted.sides
            groups = d20
            if not d20 or sides != 20:
                groups = [[face] for face in range(1, sides + 1)]
            runs += [([*faces, each[0]], chance * Fraction(len(each), sides)) for each in groups]
        else:
            yield outcome, chance
