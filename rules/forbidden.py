"""Moves that the rules do not allow."""

from enum import Enum, auto

from rules.character import Character
from rules.scores import Score


class Why(Enum):
    DEAD = auto()
    FOE = auto()
    DEATHS_DOOR = auto()
    NOT_AN_ABILITY = auto()
    NOT_A_MANIA = auto()
    NOT_A_ONE = auto()
    NOTHING_TO_BURN = auto()
    NO_OVERREACH = auto()
    SANE = auto()
    BEYOND_MADNESS = auto()
    RAGE_SPENT = auto()
    NO_BERSERKER = auto()
    ALREADY_RAGING = auto()
    QUIET_NIGHT = auto()
    NO_GROWTH = auto()
    CANNOT_GROW = auto()
    PRELUDE_CLOSED = auto()
    BAD_SWAP = auto()
    UNHURT = auto()
    VISION_SOUGHT = auto()
    ALREADY_INVOKED = auto()
    CONTEST_OVER = auto()
    WITHDRAWN = auto()
    CONTESTED = auto()
    HAS_ACTED = auto()
    DECIDED = auto()
    NO_TARGET = auto()
    OWN_TARGET = auto()
    FOES_HAVE_ACTED = auto()
    NO_HERO_STANDS = auto()
    NOBODY_TO_FIGHT = auto()
    HIT_LAPSED = auto()
    DAMAGE_IS_NAMED = auto()
    NOT_A_FRIEND = auto()
    NOT_AN_ENEMY = auto()
    NO_ENEMY = auto()
    FEAT_USED = auto()
    REELING = auto()
    LOST_ITS_TURN = auto()
    CANNOT_ACT_REELING = auto()
    TERRIFIED = auto()
    FEARLESS = auto()
    NOT_A_FOE = auto()
    NOTHING_TO_BURN_AGAINST = auto()
    EACH_HIT_IS_NAMED = auto()
    A_DUEL_IS_BY_HAND = auto()
    FIGHTING_IT_OUT = auto()
    ATTACK_CAN_DOOM = auto()


class Forbidden(Exception):
    """Raised before anything has changed."""

    def __init__(
        self, why: Why, character: Character | None = None, score: Score | None = None
    ) -> None:
        super().__init__(why.name)
        self.why = why
        self.character = character or Character()
        self.score = score


def require_living(character: Character) -> None:
    """Forbid a move by, or on, the dead."""
    if character.dead:
        raise Forbidden(Why.DEAD, character)


def require_able_to_fight(character: Character) -> None:
    """Forbid fighting to the dead, and to those at Death's Door."""
    require_living(character)
    if character.at_deaths_door:
        raise Forbidden(Why.DEATHS_DOOR, character)


def require_living_hero(character: Character) -> None:
    """For all that the Furies do not grant to foes."""
    require_living(character)
    if character.is_foe:
        raise Forbidden(Why.FOE, character)
