"""Hubris: a 6 on an ability of 6 draws the Furies' eye."""

import math

from rules.beats import HubrisTested, RoutAwoke, RoutSurged
from rules.character import BEST_ABILITY, Character
from rules.dice import Die, Roll
from rules.madness import check_madness_if_due
from rules.raising import survive_disaster
from rules.scores import MANIA_OF, Score
from rules.scratchpad import Scratchpad


def wakes_hubris(character: Character, roll: Roll) -> bool:
    """Whether this is a hero's 6 on an ability of 6."""
    return not character.is_foe and roll.sides == roll.face == roll.target == BEST_ABILITY


def face_the_furies(pad: Scratchpad, ability: Score) -> None:
    """Test the pillar's mania: the margin is won as blessings, and the overreach as curses."""
    check_madness_if_due(pad)
    if pad.settings.hubris_test == "mania":
        tested = MANIA_OF[ability]
    else:
        tested = Score.PATHOS
    roll = pad.roll(tested)
    pad.tell(HubrisTested(roll))
    pad.gain("blessings", roll.margin)
    pad.gain("curses", roll.overreach)
    survive_disaster(pad, roll)
    if roll.miracle:
        _surge(pad)


def _surge(pad: Scratchpad) -> None:
    """A 1 wakes a Rout of 0, or else tests the Rout. Either way it can bring more blessings."""
    if pad.character.rout == 0:
        die = Die(6, pad.dice.roll(6))
        amount = math.ceil(die.face / 2)
        pad.tell(RoutAwoke(die, amount))
        pad.add("rout", amount)
        pad.gain("blessings", amount)
    else:
        roll = pad.roll(Score.ROUT)
        pad.tell(RoutSurged(roll))
        pad.gain("blessings", roll.margin)
        survive_disaster(pad, roll)
