"""The contest of Pathos between two leaders."""

from rules.beats import Contended, ContestWon, Told
from rules.dice import Dice
from rules.fighter import Fighter, FighterOutcome, fought
from rules.forbidden import require_living
from rules.invocation import reward_telling
from rules.madness import check_madness_if_due
from rules.raising import earn_pathos, survive_disaster
from rules.reading import Roll, read
from rules.scene import Scene
from rules.scores import Score
from rules.settings import Settings


def contest(
    leader: Fighter, foe: Fighter, dice: Dice, settings: Settings
) -> tuple[FighterOutcome, FighterOutcome]:
    require_living(leader.character)
    require_living(foe.character)
    ours, theirs = Scene(leader.character, dice, settings), Scene(foe.character, dice, settings)
    our_roll, their_roll = _contend(ours, leader), _contend(theirs, foe)
    return _settle(ours, leader, our_roll, their_roll), _settle(theirs, foe, their_roll, our_roll)


def _contend(scene: Scene, fighter: Fighter) -> Roll:
    check_madness_if_due(scene)
    vision, discord = fighter.stance.vision or 0, fighter.points(Score.DISCORD)
    roll = scene.roll(Score.PATHOS, vision + discord)
    scene.tell(Contended(roll, vision, discord))
    survive_disaster(scene, roll)
    return roll


def _settle(scene: Scene, fighter: Fighter, roll: Roll, rival: Roll) -> FighterOutcome:
    if roll.margin > rival.margin:
        advantages = roll.margin - rival.margin
        scene.add("saved", advantages)
        scene.tell(ContestWon(advantages))
        vision = fighter.stance.vision or 0
        if read(Score.PATHOS, roll.target - vision, roll.face).margin <= rival.margin:
            scene.tell(Told(Score.PATHOS))
            earn_pathos(scene, vision)
        if fighter.holds(Score.DISCORD):
            reward_telling(scene, Score.DISCORD)
    return fought(scene, fighter.spending(Score.DISCORD))
