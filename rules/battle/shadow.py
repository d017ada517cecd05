"""Death's Shadow, which every hero meets after a battle."""

from rules.beats import ShadowFell, ShadowMet
from rules.madness import check_madness_if_due
from rules.raising import raise_mania
from rules.scores import MANIAS, Score
from rules.scratchpad import Scratchpad


def meet_deaths_shadow(pad: Scratchpad, mania: Score | None) -> None:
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
