"""The prelude: two dice for the life that a hero led before play."""

from rules.beats import PreludeTried
from rules.character import Character
from rules.dice import Dice
from rules.forbidden import Forbidden, Why, require_living_hero
from rules.scores import ABILITIES, PILLARS, Score
from rules.scratchpad import Outcome, Scratchpad


def prelude_open(character: Character) -> bool:
    return not (character.prelude_done or character.raging or character.is_foe or character.dead)


def prelude(hero: Character, ability: Score, dice: Dice) -> Outcome:
    require_living_hero(hero)
    if not prelude_open(hero):
        raise Forbidden(Why.PRELUDE_CLOSED, hero)
    if ability not in ABILITIES:
        raise Forbidden(Why.NOT_AN_ABILITY, hero, ability)
    pad = Scratchpad(hero, dice)
    for score in (max(PILLARS, key=hero.total), ability):
        roll = pad.roll(score)
        beat = PreludeTried(roll, int(roll.success), int(not roll.success and score is ability))
        pad.tell(beat)
        pad.add("saved", beat.saved)
        pad.add("curses", beat.curses)
    pad.set(prelude_done=True)
    return pad.outcome()
