"""Raising an ability, a mania or Pathos in play."""

from rules.beats import AbilityLowered, AbilityRaised, ManiaOverflowed, ManiaRaised, PathosEarned
from rules.character import BEST_ABILITY, CEILING
from rules.dice import Roll
from rules.madness import add_madness, madness_after
from rules.scores import MANIA_OF, Score
from rules.scratchpad import Scratchpad

# An ability that is raised to this or more raises its mania too.
FEEDS_MANIA = 4


def raise_ability(pad: Scratchpad, ability: Score) -> None:
    """Raise an ability by 1, and its mania too from 4 up."""
    if pad.character.score(ability) >= BEST_ABILITY:
        return
    value = pad.add(ability, 1)
    pad.tell(AbilityRaised(ability, value))
    if value >= FEEDS_MANIA:
        raise_mania(pad, MANIA_OF[ability])


def lower_ability(pad: Scratchpad, ability: Score) -> None:
    """Lower an ability by 1, never below 1, and lessen wounds to leave the last hit point."""
    if pad.character.score(ability) <= 1:
        return
    was_standing = not pad.character.down
    pad.tell(AbilityLowered(ability, pad.add(ability, -1)))
    if was_standing and pad.character.down:
        pad.set(wounds=pad.character.full_hit_points - 1)


def raise_mania(pad: Scratchpad, mania: Score, amount: int = 1) -> None:
    """Raise a mania; past 18, a hero's madness rises instead."""
    before = pad.character.score(mania)
    if before < CEILING:
        pad.tell(ManiaRaised(mania, pad.add(mania, amount)))
    if before + amount > CEILING and not pad.character.is_foe:
        pad.tell(ManiaOverflowed(mania, madness_after(pad)))
        add_madness(pad)


def survive_disaster(pad: Scratchpad, roll: Roll) -> None:
    """A hero's 20 raises the mania of the score that was rolled."""
    if roll.disaster and not pad.character.is_foe:
        raise_mania(pad, MANIA_OF[roll.score])


def earn_pathos(pad: Scratchpad, amount: int = 1) -> None:
    """Add to the Pathos earned."""
    pad.add("pathos_earned", amount)
    pad.tell(PathosEarned(amount))
