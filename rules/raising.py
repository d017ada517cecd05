"""Raising an ability, a mania or Pathos in play."""

from rules.beats import AbilityRaised, ManiaOverflowed, ManiaRaised, PathosEarned
from rules.character import BEST_ABILITY, CEILING
from rules.madness import deepen_madness, madness_after
from rules.reading import Roll
from rules.scene import Scene
from rules.scores import MANIA_OF, Score

# An ability that is raised to this or more raises its mania too.
FEEDS_MANIA = 4


def raise_ability(scene: Scene, ability: Score) -> None:
    if scene.character.score(ability) >= BEST_ABILITY:
        return
    value = scene.add(ability, 1)
    scene.tell(AbilityRaised(ability, value))
    if value >= FEEDS_MANIA:
        raise_mania(scene, MANIA_OF[ability])


def raise_mania(scene: Scene, mania: Score, amount: int = 1) -> None:
    before = scene.character.score(mania)
    if before < CEILING:
        scene.tell(ManiaRaised(mania, scene.add(mania, amount)))
    if before + amount > CEILING and not scene.character.is_foe:
        madness = madness_after(scene.character)
        scene.tell(ManiaOverflowed(mania, madness))
        deepen_madness(scene, madness)


def survive_disaster(scene: Scene, roll: Roll) -> None:
    if roll.disaster and not scene.character.is_foe:
        raise_mania(scene, MANIA_OF[roll.score])


def earn_pathos(scene: Scene, amount: int = 1) -> None:
    scene.add("pathos_earned", amount)
    scene.tell(PathosEarned(amount))
