"""A story: what mattered, in order, and the sums of all the rest."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import NamedTuple, TypeVar

from bot.play.story.events import Arrival, Event, Hubris
from bot.play.story.sessions import Span
from bot.store.sheets import Sheet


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
