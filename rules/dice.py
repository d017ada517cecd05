"""Where faces come from."""

import random
from collections import deque
from collections.abc import Iterable
from typing import Protocol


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
