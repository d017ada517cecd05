"""Reading one die against a score."""

from dataclasses import dataclass

from rules.scores import Score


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


def read(score: Score, target: int, face: int) -> Roll:
    sides = score.sides
    success = face <= target if sides == 6 else face == 1 or face <= min(target, 18)
    margin = max(0, target - face) if success else 0
    overreach = 0 if success else max(0, face - target)
    return Roll(sides, face, score, target, success, margin, overreach)
