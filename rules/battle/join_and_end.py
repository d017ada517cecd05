"""Joining a battle, and its end, with Death's Shadow and Death's Door."""

from rules.battle.damage import spare
from rules.beats import DeedEarned, Died, FateTried, ShadowFell, ShadowMet
from rules.berserk import fury
from rules.character import Character
from rules.dice import Dice
from rules.forbidden import Forbidden, require_living
from rules.gm_overrides import award_deed
from rules.madness import check_madness_if_due
from rules.raising import raise_mania
from rules.scores import MANIAS, Score
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import DEFAULTS, Settings


def join(character: Character, settings: Settings = DEFAULTS) -> Outcome:
    """The fury comes by itself wherever one is allowed: on joining, or else before an attack."""
    require_living(character)
    if not character.berserker:
        return Outcome(character, ())
    try:
        return fury(character, settings)
    except Forbidden:
        return Outcome(character, ())


def see_the_end(
    character: Character, dice: Dice, settings: Settings, mania: Score | None = None
) -> Outcome:
    """One fighter's part in the end of a battle. Call it in the order of joining."""
    pad = Scratchpad(character, dice, settings)
    if character.is_foe or character.dead:
        return pad.outcome()
    if character.doomed and not settings.deadly:
        return award_deed(character)
    if character.doomed:
        pad.set(dead=True)
        pad.tell(Died("doom"))
    else:
        pad.add("deeds", 1)
        pad.tell(DeedEarned())
        meet_deaths_shadow(pad, mania)
    return pad.outcome()


def meet_deaths_shadow(pad: Scratchpad, mania: Score | None) -> None:
    """Test Esoteric and, if that fails, see whether a mania grows."""
    roll = pad.roll(Score.ESOTERIC)
    pad.tell(ShadowMet(roll, again=False))
    if not roll.success and pad.character.barbarian:
        roll = pad.roll(Score.ESOTERIC)
        pad.tell(ShadowMet(roll, again=True))
    if roll.success:
        return
    check_madness_if_due(pad)
    roll = pad.roll(mania or max(MANIAS, key=pad.character.score))
    pad.tell(ShadowFell(roll))
    if roll.success:
        raise_mania(pad, roll.score)


def leave_to_fate(hero: Character, dice: Dice, *, field_is_held: bool) -> Outcome:
    """Roll Stamina for a hero at Death's Door, who re-rolls one failure if the field is held."""
    pad = Scratchpad(hero, dice)
    roll = pad.roll(Score.STAMINA)
    pad.tell(FateTried(roll, again=False))
    if field_is_held and not roll.success:
        roll = pad.roll(Score.STAMINA)
        pad.tell(FateTried(roll, again=True))
    if roll.success:
        spared = spare(hero)
        return Outcome(spared.character, (*pad.beats, *spared.beats))
    pad.set(dead=True)
    pad.tell(Died("fate"))
    return pad.outcome()
