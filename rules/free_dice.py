"""Dice that belong to no rule."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.beats import Thrown
from rules.dice import Dice, Die


@dataclass(frozen=True, slots=True)
class Term:
    """`count` dice of `sides` or, with no sides, the number `count`."""

    sign: int
    count: int
    sides: int | None = None
    keep: int | None = None
    lowest: bool = False


@dataclass(frozen=True, slots=True)
class Throw:
    terms: tuple[Term, ...]
    at_most: int | None = None

    def roll(self, dice: Dice) -> tuple[Thrown, ...]:
        beats: list[Thrown] = []
        for place, term in enumerate(self.terms):
            if term.sides is not None:
                faces = [dice.roll(term.sides) for _ in range(term.count)]
                best = sorted(range(term.count), key=faces.__getitem__, reverse=not term.lowest)
                kept = best[: term.keep]
                beats += [
                    Thrown(Die(term.sides, face), place, index in kept)
                    for index, face in enumerate(faces)
                ]
        return tuple(beats)

    def total(self, beats: Sequence[Thrown]) -> int:
        numbers = sum(term.sign * term.count for term in self.terms if term.sides is None)
        return numbers + sum(self.terms[b.term].sign * b.die.face for b in beats if b.kept)

    def succeeds(self, beats: Sequence[Thrown]) -> bool | None:
        if self.at_most is None:
            return None
        return self.total(beats) <= self.at_most
