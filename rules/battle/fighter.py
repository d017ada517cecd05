"""A character in a battle, with what lasts only as long as that battle."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal

from rules.beats import Beat
from rules.character import Character
from rules.forbidden import Forbidden, Why, require_able_to_fight
from rules.scores import Score
from rules.scratchpad import Outcome, Scratchpad

Withdrawal = Literal["fled", "yielded"]


class Side(StrEnum):
    HEROES = "heroes"
    ENEMIES = "enemies"


@dataclass(frozen=True, slots=True)
class Stance:
    vision: int | None = None
    invoked: Score | None = None
    spent: bool = False
    # Of a foe: the id of the hero at whom the GM has aimed it, and whether it has left the fight.
    aim: int | None = None
    withdrawn: Withdrawal | None = None


@dataclass(frozen=True, slots=True)
class FighterOutcome(Outcome):
    stance: Stance


@dataclass(frozen=True, slots=True)
class Fighter:
    character: Character
    stance: Stance = field(default_factory=Stance)

    @property
    def side(self) -> Side:
        return side_of(self.character)

    @property
    def standing(self) -> bool:
        return not (self.character.down or self.stance.withdrawn)

    @property
    def withdrawn(self) -> Withdrawal | None:
        """How it left the fight. One who is felled afterwards is down, wherever it ran."""
        return None if self.character.down else self.stance.withdrawn

    def after(self, outcome: Outcome) -> FighterOutcome:
        """The outcome of a rule that knows nothing of stances."""
        return FighterOutcome(outcome.character, outcome.beats, self.stance)

    def telling(self, *beats: Beat, **stance: Any) -> FighterOutcome:
        """An outcome that leaves the sheet alone, and sets these fields of the stance."""
        return FighterOutcome(self.character, beats, replace(self.stance, **stance))

    def holds(self, mania: Score) -> bool:
        return self.stance.invoked is mania and not self.stance.spent

    def points(self, mania: Score) -> int:
        """What this mania adds now: all of it if it is invoked and unspent."""
        return self.character.score(mania) if self.holds(mania) else 0

    def spending(self, mania: Score) -> Stance:
        return replace(self.stance, spent=True) if self.holds(mania) else self.stance


def side_of(character: Character) -> Side:
    return Side.ENEMIES if character.is_foe else Side.HEROES


def fought(pad: Scratchpad, stance: Stance) -> FighterOutcome:
    """The outcome of a rule that leaves its fighter in this stance."""
    return FighterOutcome(pad.character, tuple(pad.beats), stance)


def require_standing(fighter: Fighter) -> None:
    """Forbid a move by, or on, one who is down or has left the fight."""
    require_able_to_fight(fighter.character)
    if fighter.stance.withdrawn:
        raise Forbidden(Why.WITHDRAWN, fighter.character)
