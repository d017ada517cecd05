"""Death's Shadow, which every hero meets after a battle."""

from rules.beats import ShadowFell, ShadowMet
from rules.madness import check_madness_if_due
from rules.raising import raise_mania
from rules.scene import Scene
from rules.scores import MANIAS, Score


def meet_deaths_shadow(scene: Scene, mania: Score | None) -> None:
    roll = scene.roll(Score.ESOTERIC)
    scene.tell(ShadowMet(roll, again=False))
    if not roll.success and scene.character.barbarian:
        roll = scene.roll(Score.ESOTERIC)
        scene.tell(ShadowMet(roll, again=True))
    if roll.success:
        return
    check_madness_if_due(scene)
    roll = scene.roll(mania or max(MANIAS, key=scene.character.score))
    scene.tell(ShadowFell(roll))
    if roll.success:
        raise_mania(scene, roll.score)
