"""Invoking a mania, once a battle."""

from dataclasses import replace

from rules.battle.fighter import Fighter, FighterOutcome, fought
from rules.beats import Invoked, MadeTheDifference
from rules.dice import Dice
from rules.forbidden import Forbidden, Why, require_living_hero
from rules.madness import check_madness_if_due
from rules.raising import raise_mania
from rules.scores import MANIAS, Score
from rules.scratchpad import Scratchpad
from rules.settings import Settings


def require_invocable(fighter: Fighter, mania: Score, *, contested: bool) -> None:
    """Forbid a second invocation, and one of Discord after the contest."""
    hero = fighter.character
    require_living_hero(hero)
    if mania not in MANIAS:
        raise Forbidden(Why.NOT_A_MANIA, hero, mania)
    if fighter.stance.invoked:
        raise Forbidden(Why.ALREADY_INVOKED, hero, fighter.stance.invoked)
    if mania is Score.DISCORD and contested:
        raise Forbidden(Why.CONTEST_OVER, hero)


def invoke(
    fighter: Fighter, mania: Score, dice: Dice, settings: Settings, *, contested: bool
) -> FighterOutcome:
    """Put a mania to use, after a madness check if one is due."""
    require_invocable(fighter, mania, contested=contested)
    hero = fighter.character
    pad = Scratchpad(hero, dice, settings)
    check_madness_if_due(pad)
    pad.tell(Invoked(mania, hero.score(mania)))
    return fought(pad, replace(fighter.stance, invoked=mania))


def reward_invocation(pad: Scratchpad, mania: Score) -> None:
    """Raise an invoked mania that has made the difference."""
    pad.tell(MadeTheDifference(mania))
    raise_mania(pad, mania)
