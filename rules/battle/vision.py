"""A vision before the contest."""

from dataclasses import replace

from rules.battle.fighter import Fighter, FighterOutcome, fought
from rules.beats import Envisioned
from rules.dice import Dice
from rules.forbidden import Forbidden, Why, require_living_hero
from rules.scores import Score
from rules.scratchpad import Scratchpad


def seek_vision(fighter: Fighter, dice: Dice, *, contested: bool) -> FighterOutcome:
    require_living_hero(fighter.character)
    if contested:
        raise Forbidden(Why.CONTEST_OVER, fighter.character)
    if fighter.stance.vision is not None:
        raise Forbidden(Why.VISION_SOUGHT, fighter.character)
    pad = Scratchpad(fighter.character, dice)
    roll = pad.roll(Score.ESOTERIC)
    pad.tell(Envisioned(roll))
    return fought(pad, replace(fighter.stance, vision=roll.margin))
