"""A vision before the contest."""

from dataclasses import replace

from rules.battle.fighter import Fighter, FighterOutcome, fought
from rules.beats import Envisioned
from rules.dice import Dice
from rules.forbidden import Forbidden, Why, require_living_hero
from rules.scene import Scene
from rules.scores import Score


def seek_vision(fighter: Fighter, dice: Dice, *, contested: bool) -> FighterOutcome:
    require_living_hero(fighter.character)
    if contested:
        raise Forbidden(Why.CONTEST_OVER, fighter.character)
    if fighter.stance.vision is not None:
        raise Forbidden(Why.VISION_SOUGHT, fighter.character)
    scene = Scene(fighter.character, dice)
    roll = scene.roll(Score.ESOTERIC)
    scene.tell(Envisioned(roll))
    return fought(scene, replace(fighter.stance, vision=roll.margin))
