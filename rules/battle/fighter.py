"""A character in a battle, with what lasts only as long as that battle."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal

from rules.beats import Beat
from rules.character import Character
from rules.forbidden import Forbidden, Why, require_able_to_fight
from rules.references import CharacterId
from rules.scores import Score
from rules.scratchpad import Outcome, Scratchpad

Withdrawal = Literal["fled", "yielded"]
# Why a hero has stopped fighting it out, though the fight goes on.
Stop = Literal["hurt", "rounds", "doom"]


class Side(StrEnum):
    HEROES = "heroes"
    ENEMIES = "enemies"


@dataclass(frozen=True, slots=True)
class Resolve:
    """A player's standing order to fight it out."""

    # The hit points that the hero had when it was given.
    hit_points: int
    last_round: int
    stopped: Stop | None = None


@dataclass(frozen=True, slots=True)
class Stance:
    vision: int | None = None
    invoked: Score | None = None
    spent: bool = False
    # The id of the fighter at whom the GM has aimed a foe.
    aim: CharacterId | None = None
    withdrawn: Withdrawal | None = None
    # The id of whom a hero shields until his next turn. It may be his own.
    shielding: CharacterId | None = None
    # The abilities that a hero has used for feats, and whether he has tried to terrify.
    feats: tuple[Score, ...] = ()
    terrified: bool = False
    # After a feat, a foe will lose its next turn, and has no guard against the next blow.
    reeling: bool = False
    unguarded: bool = False
    lost_last_turn: bool = False
    # Whether it was an enemy in this battle, and was made an ally.
    turned: bool = False
    resolve: Resolve | None = None


@dataclass(frozen=True, slots=True)
class FighterOutcome(Outcome):
    stance: Stance


@dataclass(frozen=True, slots=True)
class Fighter:
    character: Character
    stance: Stance = field(default_factory=Stance)
    # Worked out once, since a forecast asks them a million times.
    side: Side = field(init=False)
    standing: bool = field(init=False)
    came_as_an_enemy: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "side", side_of(self.character))
        object.__setattr__(self, "standing", not (self.stance.withdrawn or self.character.down))
        object.__setattr__(
            self, "came_as_an_enemy", self.side is Side.ENEMIES or self.stance.turned
        )

    @property
    def withdrawn(self) -> Withdrawal | None:
        """How it left the fight. One who is felled afterwards is down, wherever it ran."""
        if self.character.down:
            return None
        return self.stance.withdrawn

    @property
    def is_fighting_it_out(self) -> bool:
        return self.stance.resolve is not None and self.stance.resolve.stopped is None

    def after(self, outcome: Outcome) -> FighterOutcome:
        """The outcome of a rule that knows nothing of stances."""
        return FighterOutcome(outcome.character, outcome.beats, self.stance)

    def telling(self, *beats: Beat, **stance: Any) -> FighterOutcome:
        """An outcome that leaves the sheet alone, and sets these fields of the stance."""
        return FighterOutcome(self.character, beats, replace(self.stance, **stance))

    def is_left_alone_by(self, outcome: FighterOutcome) -> bool:
        """Whether an outcome changes nothing, so that the fighter need not be copied."""
        return outcome.character is self.character and outcome.stance is self.stance

    def taking_a_turn(self) -> "Fighter":
        """The fighter as its turn begins, which ends a shield and the memory of a lost turn."""
        if not (self.stance.shielding or self.stance.lost_last_turn):
            return self
        return Fighter(self.character, replace(self.stance, shielding=None, lost_last_turn=False))

    def holds(self, mania: Score) -> bool:
        """Whether this mania is invoked, and not yet spent."""
        return self.stance.invoked is mania and not self.stance.spent

    def points(self, mania: Score) -> int:
        """What this mania adds now: all of it if it is invoked and unspent."""
        if not self.holds(mania):
            return 0
        return self.character.score(mania)

    def spending(self, mania: Score) -> Stance:
        """The stance once this mania has had its occasion."""
        if self.holds(mania):
            return replace(self.stance, spent=True)
        return self.stance


def side_of(character: Character) -> Side:
    """Heroes and allies fight against all other foes."""
    if character.is_foe and not character.ally:
        return Side.ENEMIES
    return Side.HEROES


def fought(pad: Scratchpad, stance: Stance) -> FighterOutcome:
    """The outcome of a rule that leaves its fighter in this stance."""
    return FighterOutcome(pad.character, tuple(pad.beats), stance)


def require_standing(fighter: Fighter) -> None:
    """Forbid a move by, or on, one who is down or has left the fight."""
    if not fighter.standing:
        require_able_to_fight(fighter.character)
        raise Forbidden(Why.WITHDRAWN, fighter.character)
