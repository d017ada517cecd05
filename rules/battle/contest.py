"""The contest of Pathos between two leaders."""

from collections.abc import Sequence

from rules.battle.fighter import Fighter, FighterOutcome, fought, require_standing, side_of
from rules.battle.invocation import reward_telling
from rules.beats import Contended, ContestWon, ShareWon, Told
from rules.dice import Dice
from rules.madness import check_madness_if_due
from rules.raising import earn_pathos, survive_disaster
from rules.reading import Roll, read
from rules.scene import Scene
from rules.scores import Score
from rules.settings import Settings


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
    ours, theirs = Scene(leader.character, dice, settings), Scene(foe.character, dice, settings)
    our_roll, their_roll = _contend(ours, leader), _contend(theirs, foe)
    rest = [Scene(each.character) for each in others]
    standing = [scene for scene, each in zip(rest, others, strict=True) if each.standing]
    return (
        _settle(ours, leader, our_roll, their_roll, standing),
        _settle(theirs, foe, their_roll, our_roll, standing),
        *(fought(scene, each.stance) for scene, each in zip(rest, others, strict=True)),
    )


def _contend(scene: Scene, fighter: Fighter) -> Roll:
    check_madness_if_due(scene)
    vision, discord = fighter.stance.vision or 0, fighter.points(Score.DISCORD)
    roll = scene.roll(Score.PATHOS, vision + discord)
    scene.tell(Contended(roll, vision, discord))
    survive_disaster(scene, roll)
    return roll


def _settle(
    scene: Scene, fighter: Fighter, roll: Roll, rival: Roll, others: Sequence[Scene]
) -> FighterOutcome:
    if roll.margin > rival.margin:
        side = [each for each in others if side_of(each.character) is fighter.side]
        scene.tell(ContestWon(roll.margin - rival.margin))
        _deal_out(roll.margin - rival.margin, [scene, *side])
        vision = fighter.stance.vision or 0
        if read(Score.PATHOS, roll.target - vision, roll.face).margin <= rival.margin:
            scene.tell(Told(Score.PATHOS))
            earn_pathos(scene, vision)
        if fighter.holds(Score.DISCORD):
            reward_telling(scene, Score.DISCORD)
    return fought(scene, fighter.spending(Score.DISCORD))


def _deal_out(advantages: int, side: Sequence[Scene]) -> None:
    """One at a time, from the leader on and round again."""
    each, left_over = divmod(advantages, len(side))
    for place, scene in enumerate(side[:advantages]):
        share = each + 1 if place < left_over else each
        scene.add("saved", share)
        if share < advantages:
            scene.tell(ShareWon(share))
