"""The price that the GM may put on a failure."""

from rules.battle.damage import wound
from rules.beats import Overreached, OverreachUse
from rules.character import Character
from rules.forbidden import Forbidden, Why, require_living
from rules.reading import Roll
from rules.scratchpad import Outcome, Scratchpad


def use_overreach(character: Character, failed: Roll, use: OverreachUse) -> Outcome:
    """`character` is the one who failed or, for a boost, the enemy who gains by it."""
    require_living(character)
    if not failed.overreach:
        raise Forbidden(Why.NO_OVERREACH, character)
    pad = Scratchpad(character)
    pad.tell(Overreached(use, failed.overreach))
    if use == "wounds":
        wound(pad, failed.overreach)
    else:
        pad.add(use, failed.overreach)
    return pad.outcome()
