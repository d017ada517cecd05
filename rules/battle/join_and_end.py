"""Joining a battle, and its end."""

from rules.battle.shadow import meet_deaths_shadow
from rules.beats import DeedEarned, Died
from rules.berserk import fury
from rules.character import Character
from rules.dice import Dice
from rules.forbidden import Forbidden, require_living
from rules.scores import Score
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import Settings


def join(character: Character) -> Outcome:
    """The fury comes by itself wherever one is allowed: on joining, or else before an attack."""
    require_living(character)
    try:
        return fury(character)
    except Forbidden:
        return Outcome(character, ())


def see_the_end(
    character: Character, dice: Dice, settings: Settings, mania: Score | None = None
) -> Outcome:
    """One fighter's part in the end of a battle. Call it in the order of joining."""
    pad = Scratchpad(character, dice, settings)
    if character.is_foe or character.dead:
        return pad.outcome()
    if character.doomed:
        pad.set(dead=True)
        pad.tell(Died("doom"))
    else:
        pad.add("deeds", 1)
        pad.tell(DeedEarned())
        meet_deaths_shadow(pad, mania)
    return pad.outcome()
