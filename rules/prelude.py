"""The prelude: two dice for the life that a hero led before play."""

from rules.beats import PreludeTried
from rules.character import Character
from rules.dice import Dice
from rules.forbidden import Forbidden, Why, require_living_hero
from rules.scene import Outcome, Scene
from rules.scores import ABILITIES, PILLARS, Score


def prelude_open(character: Character) -> bool:
    return not (character.prelude_done or character.raging or character.is_foe or character.dead)


def prelude(hero: Character, ability: Score, dice: Dice) -> Outcome:
    require_living_hero(hero)
    if not prelude_open(hero):
        raise Forbidden(Why.PRELUDE_CLOSED, hero)
    if ability not in ABILITIES:
        raise Forbidden(Why.NOT_AN_ABILITY, hero, ability)
    scene = Scene(hero, dice)
    for score in (max(PILLARS, key=hero.total), ability):
        roll = scene.roll(score)
        beat = PreludeTried(roll, int(roll.success), int(not roll.success and score is ability))
        scene.tell(beat)
        scene.add("saved", beat.saved)
        scene.add("curses", beat.curses)
    scene.set(prelude_done=True)
    return scene.outcome()
