"""The scratch pad that a rule works on, and what comes of it."""

from dataclasses import dataclass, field
from typing import Any

from rules.beats import Beat, Capped, Held
from rules.character import BOUNDS, Character
from rules.copying import amended
from rules.dice import Dice, Roll, ScriptedDice, read
from rules.scores import Score
from rules.settings import DEFAULTS, Settings


@dataclass(frozen=True, slots=True)
class Outcome:
    character: Character
    beats: tuple[Beat, ...]


@dataclass(slots=True)
class Scratchpad:
    """One character's part in a move. Rules that chain hand it on; it never leaves the package."""

    character: Character
    dice: Dice = field(default_factory=ScriptedDice)
    settings: Settings = DEFAULTS
    beats: list[Beat] = field(default_factory=list)

    def tell(self, beat: Beat) -> None:
        self.beats.append(beat)

    def follow(self, outcome: Outcome) -> None:
        """Take over what another rule has done to this character."""
        self.character = outcome.character
        self.beats += outcome.beats

    def set(self, **fields: Any) -> None:
        self.character = amended(self.character, fields)

    def add(self, number: str, amount: int) -> int:
        """Add to a number on the sheet, stopping at its bounds. Returns its new value."""
        low, high = BOUNDS[self.character.kind][number]
        value: int = max(low, min(high, getattr(self.character, number) + amount))
        self.character = amended(self.character, {number: value})
        return value

    def gain(self, what: Held, amount: int) -> None:
        """Add what an earlier beat has promised, and tell of it if not all of it fits."""
        before = getattr(self.character, what)
        after = self.add(what, amount)
        if after - before < amount:
            self.tell(Capped(what, after - before, after))

    def roll(self, score: Score, bonus: int = 0) -> Roll:
        return read(score, self.character.score(score) + bonus, self.dice.roll(score.sides))

    def outcome(self) -> Outcome:
        return Outcome(self.character, tuple(self.beats))
