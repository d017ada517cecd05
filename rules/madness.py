"""The madness check, and the seventh point."""

from rules.beats import Doomed, MadnessChecked, MadnessStopped
from rules.character import DOOM, Character
from rules.dice import Dice, Die
from rules.forbidden import Forbidden, Why, require_living_hero
from rules.scores import MANIAS, Score
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import DEFAULTS, Settings

BRINK = DOOM - 1


def require_madness_check(hero: Character) -> None:
    """Forbid a madness check to the sane, and to the doomed."""
    require_living_hero(hero)
    if hero.madness == 0:
        raise Forbidden(Why.SANE, hero)
    if hero.doomed:
        raise Forbidden(Why.BEYOND_MADNESS, hero)


def madness_check(hero: Character, dice: Dice, settings: Settings = DEFAULTS) -> Outcome:
    """The check that the GM calls for."""
    require_madness_check(hero)
    pad = Scratchpad(hero, dice, settings)
    check_madness_if_due(pad)
    return pad.outcome()


def is_due(character: Character) -> bool:
    """Whether this is a hero with madness 1 to 6."""
    return not character.is_foe and character.madness not in (0, DOOM)


def comes_first(character: Character, score: Score) -> bool:
    """Whether using this score begins with a madness check."""
    return is_due(character) and (score is Score.PATHOS or score in MANIAS)


def check_madness_if_due(pad: Scratchpad) -> None:
    """Roll a d6: over the madness it becomes the madness, and otherwise that rises by 1."""
    if not is_due(pad.character):
        return
    before = pad.character.madness
    die = Die(6, pad.dice.roll(6))
    if _stops_at_the_brink(pad):
        pad.tell(MadnessChecked(die, "held", before, before))
        pad.tell(MadnessStopped())
        return
    if runs_amok(before, die):
        beat = MadnessChecked(die, "amok", before, DOOM)
    elif die.face > before:
        beat = MadnessChecked(die, "lashed_out", before, die.face)
    elif before == BRINK and pad.settings.seventh_point == "six":
        beat = MadnessChecked(die, "held", before, before)
    else:
        beat = MadnessChecked(die, "held", before, before + 1)
    pad.tell(beat)
    deepen_madness(pad, beat.after)


def runs_amok(madness: int, die: Die) -> bool:
    """Whether this is a 6 at madness 6."""
    return madness == BRINK and die.face == 6


def _stops_at_the_brink(pad: Scratchpad) -> bool:
    return pad.character.madness == BRINK and not pad.settings.deadly


def madness_after(pad: Scratchpad) -> int:
    """The madness that `add_madness` would leave."""
    if _stops_at_the_brink(pad):
        return BRINK
    return min(DOOM, pad.character.madness + 1)


def add_madness(pad: Scratchpad) -> None:
    """Add one point of madness."""
    deepen_madness(pad, min(DOOM, pad.character.madness + 1))


def deepen_madness(pad: Scratchpad, to: int) -> None:
    """Set the madness. At 7 it dooms or, where play is not deadly, stops at 6."""
    if to < DOOM or pad.character.doomed or pad.character.is_foe:
        pad.set(madness=to)
    elif pad.settings.deadly:
        pad.set(madness=DOOM)
        pad.tell(Doomed())
    else:
        pad.set(madness=BRINK)
        pad.tell(MadnessStopped())
