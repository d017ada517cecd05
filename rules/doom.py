"""Can this move doom a hero? It is played down every run of its dice to find out."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from rules.beats import Doomed
from rules.character import CEILING, Character
from rules.dice import Dice, OutOfDice, ScriptedDice
from rules.madness import BRINK, is_due
from rules.scores import MANIAS
from rules.scratchpad import Outcome

# A rule that has all that it needs but its dice.
Play = Callable[[Dice], Outcome]


def can_doom(hero: Character, play: Play) -> bool:
    return within_reach_of_doom(hero) and any(_dooming_runs(play))


def chance_of_doom(hero: Character, play: Play) -> Fraction:
    return sum(_dooming_runs(play), Fraction()) if within_reach_of_doom(hero) else Fraction()


def on_the_brink(hero: Character) -> bool:
    """One point short of doom. Lower down, it takes two rare dice in a row."""
    return is_due(hero) and hero.madness == BRINK


def within_reach_of_doom(hero: Character) -> bool:
    """No move has two madness checks, so from under 6 it also takes a mania that overflows."""
    # A contest can raise Discord twice.
    overflows = any(hero.score(mania) >= CEILING - 1 for mania in MANIAS)
    return on_the_brink(hero) or (is_due(hero) and overflows)


def _dooming_runs(play: Play) -> Iterator[Fraction]:
    """The chance of each. High faces come first, since doom is likeliest there."""
    runs: list[tuple[list[int], Fraction]] = [([], Fraction(1))]
    while runs:
        faces, chance = runs.pop()
        try:
            outcome = play(ScriptedDice(faces))
        except OutOfDice as wanted:
            share = chance / wanted.sides
            runs += [([*faces, face], share) for face in range(1, wanted.sides + 1)]
        else:
            if Doomed() in outcome.beats:
                yield chance
