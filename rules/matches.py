"""A match: two rivals trade actions until one leads by enough. This is a house rule."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal, NamedTuple

from rules.dice import Roll
from rules.scores import Score

MatchForm = Literal["test", "bout", "chase", "parley", "counsel", "insults", "hunt", "shooting"]

MOST_EXCHANGES = 10
HIGHEST_GOAL = 30


class Terms(NamedTuple):
    """A form's defaults. A test has no score of its own."""

    score: Score | None
    goal: int
    exchanges: int = MOST_EXCHANGES


FORMS: Mapping[MatchForm, Terms] = MappingProxyType(
    {
        "test": Terms(None, 1, exchanges=1),
        "bout": Terms(Score.BODY, 8),
        "chase": Terms(Score.BODY, 8),
        "parley": Terms(Score.SPIRIT, 8),
        "counsel": Terms(Score.MIND, 8),
        "insults": Terms(Score.SOCIAL, 3),
        "hunt": Terms(Score.WIT, 3),
        "shooting": Terms(Score.KNIT, 3),
    }
)


@dataclass(frozen=True, slots=True)
class Leads:
    # After each exchange. Above 0 the first side leads, and below 0 the second.
    leads: tuple[int, ...]
    over: bool

    @property
    def lead(self) -> int:
        if not self.leads:
            return 0
        return self.leads[-1]


def gain(first: Roll, second: Roll) -> int:
    """What one exchange adds to the first side's lead."""
    if first.margin != second.margin or first.success == second.success:
        return first.margin - second.margin
    if first.success:
        return 1
    return -1


def count_leads(form: MatchForm, goal: int, exchanges: Iterable[tuple[Roll, Roll]]) -> Leads:
    """From the dice that stand. Any exchange after the deciding one counts for nothing."""
    leads: list[int] = []
    lead = 0
    for first, second in exchanges:
        lead += gain(first, second)
        leads.append(lead)
        if abs(lead) >= goal or len(leads) == FORMS[form].exchanges:
            return Leads(tuple(leads), over=True)
    return Leads(tuple(leads), over=False)
