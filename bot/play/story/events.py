"""What can matter in a story, as data. The cards supply the words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, dataclass_transform

from bot.store.sheets import Sheet
from rules import Score
from rules.dice import Roll
from rules.matches import MatchForm


class Source(NamedTuple):
    """The entry that an event comes from."""

    number: int
    at: datetime


class ToldBlow(NamedTuple):
    # None if nobody was named as having dealt it.
    by: Sheet | None
    target: Sheet
    wounds: int
    felled: bool
    # The battle's name, which may be empty. None outside a battle.
    battle: str | None


class ToldFeat(NamedTuple):
    hero: Sheet
    enemy: Sheet
    ability: Score
    words: str


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Event:
    """Every subclass is a frozen dataclass."""

    source: Source

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    @property
    def number(self) -> int:
        return self.source.number


class Note(Event):
    text: str


class Arrival(Event):
    heroes: Sequence[Sheet]


class Deed(Event):
    heroes: Sequence[Sheet]
    text: str


class BattleBegan(Event):
    battle_id: int
    name: str


class BattleFought(Event):
    battle_id: int
    name: str
    # None if both sides were still standing.
    verdict: Literal["won", "lost"] | None
    # None for one from before 2.0 whose damage was named.
    rounds: int | None
    foes: Sequence[Sheet]
    fled: int
    yielded: int
    # Sorted with the most kills first.
    kills: Sequence[tuple[Sheet, int]]
    # The heroes who were struck down.
    felled: Sequence[Sheet]
    best: ToldBlow | None
    allies: Sequence[Sheet]
    # How many enemies lost their nerve and stayed away, and any hero who terrified some of them.
    routed: int
    terrified_by: Sheet | None
    # The heroes who fled.
    fugitives: Sequence[Sheet]
    # The feat that turned it: the last whose enemy then fell, in a battle that was won.
    feat: ToldFeat | None
    # The winner of a duel.
    champion: Sheet | None
    # False for the story so far, of one that is still under way.
    is_over: bool = True


class Felled(Event):
    """A hero is struck down."""

    blow: ToldBlow
    battle_id: int | None


class MatchEnded(Event):
    opened: Source
    form: MatchForm
    # The winner first, unless it was drawn.
    sides: tuple[Sheet, Sheet]
    how: Literal["won", "conceded", "forfeited", "drawn"]
    exchanges: int
    stakes: str


class Omen(Event):
    """A miracle or a disaster, in an action that its player put into words."""

    hero: Sheet
    roll: Roll
    action: str


class Hubris(Event):
    hero: Sheet
    # This includes the blessings of a surge.
    blessings: int
    curses: int
    action: str
    times: int = 1


class Madness(Event):
    hero: Sheet
    how: Literal["rose", "eased", "lashed_out", "rite", "fury"]
    madness: int


class Doom(Event):
    hero: Sheet
    amok: bool


class Growth(Event):
    hero: Sheet
    ability: Score
    to: int


class Death(Event):
    hero: Sheet
    # "wounds" are those that only a rage held shut. "ruled" is by a GM's word or an edit,
    # or by the dice at Death's Door.
    cause: Literal["doom", "wounds", "ruled"]
    blow: ToldBlow | None
    # The hero's place among the entry's parts.
    place: int


class StatusChanged(Event):
    hero: Sheet
    how: Literal["revived", "retired", "returned", "cured"]
