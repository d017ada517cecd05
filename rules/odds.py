"""The exact chances of an action, found by playing its dice down every branch."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.action import Attempt, require_attempt, roll_until_one_stands
from rules.character import Character
from rules.dice import OutOfDice, ScriptedDice
from rules.hubris import wakes_hubris
from rules.reading import Roll
from rules.scene import Scene


@dataclass(frozen=True, slots=True)
class Odds:
    target: int
    success: Fraction
    hubris: Fraction


def odds(character: Character, attempt: Attempt) -> Odds:
    require_attempt(character, attempt)
    success = hubris = Fraction()
    for roll, chance in _endings(character, attempt):
        success += chance * roll.success
        hubris += chance * wakes_hubris(character, roll)
    return Odds(attempt.read(character, 1).target, success, hubris)


def _endings(character: Character, attempt: Attempt) -> Iterator[tuple[Roll, Fraction]]:
    # Faces that come to the same thing share a branch, so a few dozen plays cover 20^5 runs.
    sides = attempt.score.sides
    alike = defaultdict(list)
    for face in range(1, sides + 1):
        roll = attempt.read(character, face)
        alike[roll.success, wakes_hubris(character, roll)].append(face)

    branches: list[tuple[list[int], Fraction]] = [([], Fraction(1))]
    while branches:
        faces, chance = branches.pop()
        try:
            yield roll_until_one_stands(Scene(character, ScriptedDice(faces)), attempt), chance
        except OutOfDice:
            branches += [
                ([*faces, group[0]], chance * Fraction(len(group), sides))
                for group in alike.values()
            ]
