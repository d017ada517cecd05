"""Where faces come from, and reading one against a score."""

import random
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from rules.scores import Score


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class OutOfDice(LookupError):
    """A script was asked for one die more than it holds."""

    def __init__(self, sides: int) -> None:
        super().__init__(f"no face left for a d{sides}")
        self.sides = sides


class RealDice:
    """Fair dice, from the operating system."""

    def __init__(self) -> None:
        self._source = random.SystemRandom()

    def roll(self, sides: int) -> int:
        return self._source.randint(1, sides)


class ScriptedDice:
    """The given faces in order, and after them the dice in `then`."""

    def __init__(self, faces: Iterable[int] = (), then: Dice | None = None) -> None:
        self.faces = deque(faces)
        self._then = then

    def roll(self, sides: int) -> int:
        if not self.faces:
            if self._then is None:
                raise OutOfDice(sides)
            return self._then.roll(sides)
        face = self.faces.popleft()
        if not 1 <= face <= sides:
            raise ValueError(f"a d{sides} has no {face}")
        return face


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    face: int


@dataclass(frozen=True, slots=True)
class Roll(Die):
    """A die that was read against a score."""

    score: Score
    target: int
    success: bool
    margin: int
    overreach: int

    @property
    def miracle(self) -> bool:
        return self.sides == 20 and self.face == 1

    @property
    def disaster(self) -> bool:
        return self.face == 20


@lru_cache(maxsize=4096)  # a forecast reads the same few dice again and again
def read(score: Score, target: int, face: int) -> Roll:
    """A die at or under the target succeeds; on a d20, a 1 always does, and a 19 or 20 never."""
    sides = score.sides
    success = face <= target
    if sides == 20:
        success = face == 1 or face <= min(target, 18)
    if success:
        return Roll(sides, face, score, target, success, margin=max(0, target - face), overreach=0)
    return Roll(sides, face, score, target, success, margin=0, overreach=max(0, face - target))


class SeededDice:
    """Fair dice that fall the same way for the same seed, for playing many times over."""

    def __init__(self, seed: int | str) -> None:
        self._random = random.Random(seed).random  # noqa: S311 - nobody's real roll

    def roll(self, sides: int) -> int:
        return 1 + int(self._random() * sides)
