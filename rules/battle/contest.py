"""The contest of Pathos between two leaders, and the vision that may come before it."""

from collections.abc import Sequence
from dataclasses import replace

from rules.battle.fighter import Fighter, FighterOutcome, fought, require_standing, side_of
from rules.battle.invocation import reward_invocation
from rules.beats import Contended, ContestWon, Envisioned, MadeTheDifference, ShareWon
from rules.dice import Dice, Roll, read
from rules.forbidden import Forbidden, Why, require_living_hero
from rules.madness import check_madness_if_due
from rules.raising import earn_pathos, survive_disaster
from rules.scores import Score
from rules.scratchpad import Scratchpad
from rules.settings import Settings


def seek_vision(fighter: Fighter, dice: Dice, *, contested: bool) -> FighterOutcome:
    """Roll Esoteric, whose margin will add to Pathos in the contest."""
    require_living_hero(fighter.character)
    if contested:
        raise Forbidden(Why.CONTEST_OVER, fighter.character)
    if fighter.stance.vision is not None:
        raise Forbidden(Why.VISION_SOUGHT, fighter.character)
    pad = Scratchpad(fighter.character, dice)
    roll = pad.roll(Score.ESOTERIC)
    pad.tell(Envisioned(roll))
    return fought(pad, replace(fighter.stance, vision=roll.margin))


def contest(
    leader: Fighter,
    foe: Fighter,
    dice: Dice,
    settings: Settings,
    others: Sequence[Fighter] = (),
) -> tuple[FighterOutcome, ...]:
    """What comes of it for the two leaders, and then for `others`, who are in order of joining."""
    require_standing(leader)
    require_standing(foe)
    ours, theirs = (
        Scratchpad(leader.character, dice, settings),
        Scratchpad(foe.character, dice, settings),
    )
    our_roll, their_roll = _contend(ours, leader), _contend(theirs, foe)
    rest = [Scratchpad(each.character) for each in others]
    standing = [pad for pad, each in zip(rest, others, strict=True) if each.standing]
    return (
        _settle(ours, leader, our_roll, their_roll, standing),
        _settle(theirs, foe, their_roll, our_roll, standing),
        *(fought(pad, each.stance) for pad, each in zip(rest, others, strict=True)),
    )


def _contend(pad: Scratchpad, fighter: Fighter) -> Roll:
    check_madness_if_due(pad)
    vision, discord = fighter.stance.vision or 0, fighter.points(Score.DISCORD)
    roll = pad.roll(Score.PATHOS, vision + discord)
    pad.tell(Contended(roll, vision, discord))
    survive_disaster(pad, roll)
    return roll


def _settle(
    pad: Scratchpad, fighter: Fighter, roll: Roll, rival: Roll, others: Sequence[Scratchpad]
) -> FighterOutcome:
    """One leader's result. A winner shares out the advantages, and keeps what made him win."""
    if roll.margin > rival.margin:
        side = [each for each in others if side_of(each.character) is fighter.side]
        pad.tell(ContestWon(roll.margin - rival.margin))
        _deal_out(roll.margin - rival.margin, [pad, *side])
        vision = fighter.stance.vision or 0
        if read(Score.PATHOS, roll.target - vision, roll.face).margin <= rival.margin:
            pad.tell(MadeTheDifference(Score.PATHOS))
            earn_pathos(pad, vision)
        if fighter.holds(Score.DISCORD):
            reward_invocation(pad, Score.DISCORD)
    return fought(pad, fighter.spending(Score.DISCORD))


def _deal_out(advantages: int, side: Sequence[Scratchpad]) -> None:
    """One at a time, from the leader on and round again."""
    each, left_over = divmod(advantages, len(side))
    for place, pad in enumerate(side[:advantages]):
        share = each + 1 if place < left_over else each
        if share < advantages:
            pad.tell(ShareWon(share))
        pad.gain("saved", share)
