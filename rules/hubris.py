"""Hubris: a 6 on an ability of 6 draws the Furies' eye."""

import math

from rules.beats import HubrisTested, RoutAwoke, RoutSurged
from rules.character import BEST_ABILITY, Character
from rules.madness import check_madness_if_due
from rules.raising import survive_disaster
from rules.reading import Die, Roll
from rules.scene import Scene
from rules.scores import MANIA_OF, Score


def wakes_hubris(character: Character, roll: Roll) -> bool:
    return not character.is_foe and roll.sides == roll.face == roll.target == BEST_ABILITY


def face_the_furies(scene: Scene, ability: Score) -> None:
    check_madness_if_due(scene)
    roll = scene.roll(MANIA_OF[ability] if scene.settings.hubris_test == "mania" else Score.PATHOS)
    scene.tell(HubrisTested(roll))
    scene.add("blessings", roll.margin)
    scene.add("curses", roll.overreach)
    survive_disaster(scene, roll)
    if roll.miracle:
        _surge(scene)


def _surge(scene: Scene) -> None:
    if scene.character.rout == 0:
        die = Die(6, scene.dice.roll(6))
        amount = math.ceil(die.face / 2)
        scene.tell(RoutAwoke(die, amount))
        scene.add("rout", amount)
        scene.add("blessings", amount)
    else:
        roll = scene.roll(Score.ROUT)
        scene.tell(RoutSurged(roll))
        scene.add("blessings", roll.margin)
        survive_disaster(scene, roll)
