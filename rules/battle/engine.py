"""Playing a fight: `play` takes a fight, a move and dice, and gives a fight and what happened."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, dataclass_transform

from rules.battle.fight import EventKind, Fight, FightEvent
from rules.battle.fighter import Fighter, FighterOutcome
from rules.copying import amended
from rules.dice import Dice


class Played(NamedTuple):
    fight: Fight
    # In order, each with the fight as it left it.
    events: list[tuple[FightEvent, Fight]]


@dataclass(slots=True)
class Playing:
    """A fight in the middle of a move."""

    fight: Fight
    dice: Dice
    events: list[tuple[FightEvent, Fight]] = field(default_factory=list)

    def tell(self, kind: EventKind, outcomes: Mapping[int, FighterOutcome], **details: Any) -> None:
        """Apply what has come of something to its fighters, as one event."""
        fighters = self.fight.fighters
        changed = {
            who: Fighter(each.character, each.stance)
            for who, each in outcomes.items()
            if not (who in fighters and fighters[who].is_left_alone_by(each))
        }
        if changed:
            self.fight = amended(self.fight, {"fighters": {**fighters, **changed}})
        self.note(FightEvent(kind, tuple((who, o.beats) for who, o in outcomes.items()), **details))

    def note(self, event: FightEvent) -> None:
        """Add an event that has no more to do to any fighter."""
        self.fight = self.fight.remembering(event)
        self.events.append((event, self.fight))


@dataclass_transform(frozen_default=True)
class FightMove(ABC):
    """Something that is done in a fight. Every subclass is a frozen dataclass."""

    # Whether the next round begins by itself, if this leaves nobody to act.
    may_end_the_round: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    @abstractmethod
    def play(self, playing: Playing) -> None:
        """Tell what happens, or raise `Forbidden` before any die is rolled."""


def play(fight: Fight, move: FightMove, dice: Dice) -> Played:
    """Play one move of a fight."""
    playing = Playing(fight, dice)
    move.play(playing)
    if move.may_end_the_round and playing.fight.is_round_over:
        playing.tell("round", {})
    return Played(playing.fight, playing.events)
