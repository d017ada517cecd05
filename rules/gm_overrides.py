"""What the GM simply decides, the price of a failure included."""

from rules.battle.damage import wound
from rules.beats import Adjustable, Adjusted, DeedEarned, Mark, Marked, Overreached, OverreachUse
from rules.character import DOOM, Character
from rules.copying import amended
from rules.creation import with_pathos
from rules.dice import Roll
from rules.forbidden import Forbidden, Why, require_living, require_living_hero
from rules.madness import deepen_madness
from rules.raising import raise_mania
from rules.scores import MANIAS, Score
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import DEFAULTS, Settings

_MARKS: dict[Mark, dict[str, bool]] = {
    "dead": {"dead": True},
    "alive": {"dead": False, "retired": False},
    "retired": {"retired": True},
    "cured": {"berserker": False},
    "barbarian": {"barbarian": True},
    "civilised": {"barbarian": False},
    "ally": {"ally": True},
    "enemy": {"ally": False},
}


def adjust(
    character: Character, what: Adjustable, amount: int, settings: Settings = DEFAULTS
) -> Outcome:
    """Give or take some of a number, with any madness that follows."""
    require_living(character)
    pad = Scratchpad(character, settings=settings)
    if what in MANIAS and amount > 0:
        raise_mania(pad, Score(what), amount)
    elif what == "madness":
        require_living_hero(character)
        deepen_madness(pad, max(0, min(DOOM, character.madness + amount)))
        pad.beats.insert(0, Adjusted(what, character.madness, pad.character.madness))
    elif what == "pathos":
        # Start from the Pathos shown, so that Pathos earned never sinks unseen below a Pathos of 0.
        before = character.score(Score.PATHOS)
        wanted = with_pathos(character, max(0, before + amount))
        pad.add("pathos_earned", wanted.pathos_earned - character.pathos_earned)
        pad.tell(Adjusted(what, before, pad.character.score(Score.PATHOS)))
    else:
        pad.tell(Adjusted(what, getattr(character, what), pad.add(what, amount)))
    return pad.outcome()


def award_deed(hero: Character) -> Outcome:
    """Give a hero one deed."""
    require_living_hero(hero)
    pad = Scratchpad(hero)
    pad.add("deeds", 1)
    pad.tell(DeedEarned())
    return pad.outcome()


def mark(character: Character, state: Mark) -> Outcome:
    """Set a state, such as dead or retired."""
    if state not in ("alive", "retired"):
        require_living(character)
    if state in ("ally", "enemy") and not character.is_foe:
        raise Forbidden(Why.NOT_A_FOE, character)
    if state == "cured" and not character.berserker:
        raise Forbidden(Why.NO_BERSERKER, character)
    return Outcome(amended(character, _MARKS[state]), (Marked(state),))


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
        pad.gain(use, failed.overreach)
    return pad.outcome()
