"""Folly: the prayer of a hero who must check an ability of 1."""

from rules.beats import Jinxed
from rules.character import Character
from rules.dice import Roll
from rules.forbidden import Forbidden, Why, require_living_hero
from rules.raising import earn_pathos, raise_ability
from rules.scores import ABILITIES, Score
from rules.scratchpad import Scratchpad


def may_pray(character: Character, score: Score) -> bool:
    """Whether this is a hero's ability of 1."""
    return not character.is_foe and score in ABILITIES and character.score(score) == 1


def require_prayer(character: Character, score: Score) -> None:
    """Forbid a prayer over anything but a living hero's ability of 1."""
    require_living_hero(character)
    if not may_pray(character, score):
        raise Forbidden(Why.NOT_A_ONE, character, score)


def read_prayer(ability: Score, face: int) -> Roll:
    """A prayer is heard on a 1 or a 6."""
    if face in (1, 6):
        return Roll(6, face, ability, target=1, success=True, margin=0, overreach=0)
    return Roll(6, face, ability, target=1, success=False, margin=0, overreach=face - 1)


def reap_folly(pad: Scratchpad, roll: Roll) -> None:
    """A heard prayer earns Pathos, a 2 or a 4 raises the ability, and a 3 or a 5 jinxes."""
    if roll.success:
        earn_pathos(pad)
        if roll.face == 6:
            raise_ability(pad, Score.ANIMISM)
    elif roll.face in (3, 5):
        pad.set(jinxed=True)
        pad.tell(Jinxed())
    else:
        raise_ability(pad, roll.score)
