"""The exact chances of an action, found by playing its dice down every branch."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial

from rules.action import Attempt, follow_from, require_attempt, roll_until_one_stands
from rules.character import Character
from rules.dice import Dice, OutOfDice, ScriptedDice
from rules.doom import can_doom, chance_of_doom
from rules.hubris import wakes_hubris
from rules.madness import check_madness_if_due, comes_first
from rules.reading import Roll
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import DEFAULTS, Settings


@dataclass(frozen=True, slots=True)
class Odds:
    target: int
    success: Fraction
    hubris: Fraction
    doom: Fraction


def odds(character: Character, attempt: Attempt, settings: Settings = DEFAULTS) -> Odds:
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
    """Any face can come to stand, whatever the re-rolls, and only the highest brings madness."""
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
    # Faces that come to the same thing share a branch, so a few dozen plays cover 20^5 runs.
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
