"""An action: a check or a prayer, its re-rolls, and all that follows from the die that stands."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.beats import Beat, Boosted, Faded, RerollCause, Rerolled, Tried, dice_in
from rules.character import CEILING, Character
from rules.dice import Dice, Roll, ScriptedDice, read
from rules.folly import read_prayer, reap_folly, require_prayer
from rules.forbidden import Forbidden, Why, require_living
from rules.hubris import face_the_furies, wakes_hubris
from rules.madness import check_madness_if_due, comes_first
from rules.raising import survive_disaster
from rules.scores import Score
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import DEFAULTS, Settings

_PAID_FROM = {
    "blessing": "blessings",
    "burned_blessing": "blessings",
    "burned_saved": "saved",
    "curse": "curses",
}


class Edge(StrEnum):
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


@dataclass(frozen=True, slots=True)
class Attempt:
    """What the player asks for."""

    score: Score
    edge: Edge | None = None
    prayer: bool = False
    burns: int = 0

    def read(self, character: Character, face: int) -> Roll:
        if self.prayer:
            return read_prayer(self.score, face)
        return read(self.score, self.target(character), face)

    def target(self, character: Character) -> int:
        """The score with any boost, which lifts only a d20, and only Pathos past 18."""
        own = character.score(self.score)
        if self.score is Score.PATHOS:
            return own + character.boost
        if self.score.sides == 20:
            return min(CEILING, own + character.boost)
        return own


@dataclass(frozen=True, slots=True)
class ActionOutcome(Outcome):
    roll: Roll


class Replay(NamedTuple):
    """All that it takes to play an action anew, with one burn more."""

    # As it was before the action.
    character: Character
    attempt: Attempt
    settings: Settings
    # The beats that have been told already, as far as the last die.
    told: tuple[Beat, ...]

    def dice(self, then: Dice) -> Dice:
        """The same dice as before, and then fresh ones."""
        return ScriptedDice((die.face for die in dice_in(self.told)), then)


def check(
    character: Character,
    score: Score,
    dice: Dice,
    *,
    edge: Edge | None = None,
    burns: int = 0,
    settings: Settings = DEFAULTS,
) -> ActionOutcome:
    """Check a score. To burn, play it again from the same sheet and dice with one burn more."""
    return act(character, Attempt(Score(score), edge, burns=burns), dice, settings)


def pray(
    character: Character,
    score: Score,
    dice: Dice,
    *,
    edge: Edge | None = None,
    burns: int = 0,
    settings: Settings = DEFAULTS,
) -> ActionOutcome:
    """Pray over an ability of 1."""
    return act(character, Attempt(Score(score), edge, prayer=True, burns=burns), dice, settings)


def act(character: Character, attempt: Attempt, dice: Dice, settings: Settings) -> ActionOutcome:
    """Play a check or a prayer, with its re-rolls and all that follows."""
    require_attempt(character, attempt)
    pad = Scratchpad(character, dice, settings)
    if comes_first(character, attempt.score):
        check_madness_if_due(pad)
    if character.boost and attempt.score.sides == 20:
        lift = attempt.target(character) - character.score(attempt.score)
        pad.tell(Boosted(character.boost, capped=lift < character.boost))
    roll = roll_until_one_stands(pad, attempt)
    _spend_the_unused(pad, character, roll)
    follow_from(pad, attempt, roll)
    return ActionOutcome(pad.character, tuple(pad.beats), roll)


def follow_from(pad: Scratchpad, attempt: Attempt, roll: Roll) -> None:
    """What the die that stands brings."""
    if attempt.prayer:
        reap_folly(pad, roll)
    elif wakes_hubris(pad.character, roll):
        face_the_furies(pad, attempt.score)
    else:
        survive_disaster(pad, roll)


def require_attempt(character: Character, attempt: Attempt) -> None:
    """Forbid an action by the dead, and a prayer over anything but a 1."""
    require_living(character)
    if attempt.prayer:
        require_prayer(character, attempt.score)


def may_burn(after: Character, roll: Roll) -> bool:
    """Whether an action that left this sheet and this die has a burn on offer."""
    return not roll.success and after.blessings + after.saved > 0


def roll_until_one_stands(pad: Scratchpad, attempt: Attempt) -> Roll:
    """Roll, and re-roll a failure for each advantage and a success for each disadvantage."""
    on_failure = iter(_advantages(pad.character, attempt))
    on_success = iter(_disadvantages(pad.character, attempt))
    while True:
        roll = attempt.read(pad.character, pad.dice.roll(attempt.score.sides))
        pad.tell(Tried(roll))
        rerolls = on_success if roll.success else on_failure
        cause = next(rerolls, None)
        if cause is None:
            return roll
        pad.tell(Rerolled(cause))
        if cause in _PAID_FROM:
            pad.add(_PAID_FROM[cause], -1)


def _advantages(character: Character, attempt: Attempt) -> list[RerollCause]:
    """What may re-roll a failure, in order: first what comes unasked, and then the burns."""
    unasked: list[RerollCause] = []
    if attempt.edge == Edge.ADVANTAGE:
        unasked.append("advantage")
    if character.blessings:
        unasked.append("blessing")
    burnable: list[RerollCause] = ["burned_blessing" for _ in range(character.blessings - 1)]
    burnable += ["burned_saved" for _ in range(character.saved)]
    if attempt.burns > len(burnable):
        raise Forbidden(Why.NOTHING_TO_BURN, character)
    return unasked + burnable[: attempt.burns]


def _disadvantages(character: Character, attempt: Attempt) -> list[RerollCause]:
    causes: list[RerollCause] = []
    if attempt.edge == Edge.DISADVANTAGE:
        causes.append("disadvantage")
    if character.jinxed:
        causes.append("jinx")
    if character.curses:
        causes.append("curse")
    return causes


def _spend_the_unused(pad: Scratchpad, before: Character, roll: Roll) -> None:
    """A blessing, the jinx and the boost go with an action, whether or not it needed them."""
    if before.blessings and pad.character.blessings == before.blessings:
        pad.add("blessings", -1)
        pad.tell(Faded("blessing"))
    if before.jinxed and Rerolled("jinx") not in pad.beats:
        pad.tell(Faded("jinx"))
    if before.boost and roll.sides == 6:
        pad.tell(Faded("boost"))
    if before.jinxed or before.boost or not before.prelude_done:
        pad.set(jinxed=False, boost=0, prelude_done=True)
