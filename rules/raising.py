"""Raising an ability, a mania or Pathos in play."""

from rules.beats import AbilityRaised, ManiaOverflowed, ManiaRaised, PathosEarned
from rules.character import BEST_ABILITY, CEILING
from rules.dice import Roll
from rules.madness import deepen_madness, madness_after
from rules.scores import MANIA_OF, Score
from rules.scratchpad import Scratchpad

# An ability that is raised to this or more raises its mania too.
FEEDS_MANIA = 4


def raise_ability(pad: Scratchpad, ability: Score) -> None:
    if pad.character.score(ability) >= BEST_ABILITY:
        return
    value = pad.add(ability, 1)
    pad.tell(AbilityRaised(ability, value))
    if value >= FEEDS_MANIA:
        raise_mania(pad, MANIA_OF[ability])


def raise_mania(pad: Scratchpad, mania: Score, amount: int = 1) -> None:
    before = pad.character.score(mania)
    if before < CEILING:
        pad.tell(ManiaRaised(mania, pad.add(mania, amount)))
    if before + amount > CEILING and not pad.character.is_foe:
        madness = madness_after(pad.character)
        pad.tell(ManiaOverflowed(mania, madness))
        deepen_madness(pad, madness)


def survive_disaster(pad: Scratchpad, roll: Roll) -> None:
    if roll.disaster and not pad.character.is_foe:
        raise_mania(pad, MANIA_OF[roll.score])


def earn_pathos(pad: Scratchpad, amount: int = 1) -> None:
    pad.add("pathos_earned", amount)
    pad.tell(PathosEarned(amount))
