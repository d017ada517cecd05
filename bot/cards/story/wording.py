"""What the sentences of a story are made of."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from bot.cards.core.words import listed, plain_name
from bot.play.story.events import Event
from bot.store.sheets import Sheet

E = TypeVar("E", bound=Event)

# A longer list of names ends in a count.
MOST_NAMES = 6


class Sentence(NamedTuple):
    """Its lead, if it has one, is set in bold."""

    text: str
    lead: str = ""


def names(sheets: Iterable[Sheet]) -> str:
    return listed(map(plain_name, sheets), MOST_NAMES)


def lead_of(scene: str) -> str:
    if not scene:
        return ""
    return f"{scene}:"


def says(
    kind: type[E], words: Callable[[E], Sentence]
) -> tuple[type[Event], Callable[[Any], Sentence]]:
    """A row of a table of sentences, which the type checker holds to its kind of event."""
    return kind, words
