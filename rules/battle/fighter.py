"""A character in a battle, with what lasts only as long as that battle."""

from dataclasses import dataclass, field, replace

from rules.character import Character
from rules.scene import Outcome, Scene
from rules.scores import Score


@dataclass(frozen=True, slots=True)
class Stance:
    vision: int | None = None
    invoked: Score | None = None
    spent: bool = False


@dataclass(frozen=True, slots=True)
class FighterOutcome(Outcome):
    stance: Stance


@dataclass(frozen=True, slots=True)
class Fighter:
    character: Character
    stance: Stance = field(default_factory=Stance)

    def holds(self, mania: Score) -> bool:
        return self.stance.invoked is mania and not self.stance.spent

    def points(self, mania: Score) -> int:
        """What this mania adds now: all of it if it is invoked and unspent."""
        return self.character.score(mania) if self.holds(mania) else 0

    def spending(self, mania: Score) -> Stance:
        return replace(self.stance, spent=True) if self.holds(mania) else self.stance


def fought(scene: Scene, stance: Stance) -> FighterOutcome:
    return FighterOutcome(scene.character, tuple(scene.beats), stance)
