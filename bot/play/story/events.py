"""A story as data: the events that mattered, in order, and the sums of all the rest."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from operator import attrgetter
from typing import Literal, NamedTuple, TypeVar, dataclass_transform

from bot.play.story.sessions import Span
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


class Speech(Event):
    # A character, or the name that a GM spoke under.
    speaker: Sheet | str
    text: str


class Gift(Event):
    giver: Sheet
    taker: Sheet
    # Empty if an erasure has left no trace of it.
    what: dict[str, int]


class Shared(Event):
    heroes: Sequence[Sheet]
    # What they gained between them. Empty if an erasure has left no trace of it.
    what: Mapping[str, int]


class Called(Event):
    """A call that its GM put into words, or a scene's check, with the answers so far."""

    score: Score
    action: str
    # The title of its scene, if it is in an episode.
    scene: str
    succeeded: Sequence[Sheet] = ()
    failed: Sequence[Sheet] = ()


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
    # None if both sides were still standing. One that a GM has yet to end may have one.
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
    # It was stopped with no result, as when its episode is put aside.
    is_called_off: bool = False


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


class Decline(Event):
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


class Progress(NamedTuple):
    """What one entry did for one hero."""

    number: int
    hero: Sheet
    # A field of the sheet, "pathos" or "kills" -> how far it moved.
    moved: Mapping[str, int]
    # The hero's sheet just after that entry.
    pathos: int
    madness: int


T = TypeVar("T", Event, Progress)


@dataclass(frozen=True, slots=True)
class Story:
    """Each list is in the journal's order."""

    events: list[Event] = field(default_factory=list)
    progress: list[Progress] = field(default_factory=list)
    # The entry of each hero's check, prayer or attack, and of anyone's free dice.
    rolls: list[int] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.events or self.rolls or self.net_changes())

    def within(self, span: Span) -> "Story":
        return Story(
            _gathered(_cut(self.events, span)),
            _cut(self.progress, span),
            self.rolls[bisect_left(self.rolls, span.first) : bisect_right(self.rolls, span.last)],
        )

    def net_changes(self) -> list[tuple[Sheet, dict[str, int]]]:
        """For each hero who ended otherwise than they began, oldest hero first."""
        heroes = {step.hero.id: step.hero for step in self.progress}
        sums: dict[int, Counter[str]] = {who: Counter() for who in sorted(heroes)}
        for step in self.progress:
            sums[step.hero.id].update(step.moved)
        return [
            (heroes[who], {what: by for what, by in moved.items() if by})
            for who, moved in sums.items()
            if any(moved.values())
        ]


def _cut(items: list[T], span: Span) -> list[T]:
    number = attrgetter("number")
    first = bisect_left(items, span.first, key=number)
    return items[first : bisect_right(items, span.last, key=number)]


def _gathered(events: list[Event]) -> list[Event]:
    """A run of arrivals is told as one, and so is a hero's run of Hubris with no words to it."""
    gathered: list[Event] = []
    for event in events:
        match gathered[-1:], event:
            case [Arrival() as last], Arrival() as new:
                gathered[-1] = replace(last, heroes=[*last.heroes, *new.heroes])
            case [Hubris(action="") as last], Hubris(action="") as new if last.hero == new.hero:
                gathered[-1] = replace(
                    last,
                    blessings=last.blessings + new.blessings,
                    curses=last.curses + new.curses,
                    times=last.times + 1,
                )
            case _:
                gathered.append(event)
    return gathered
