"""What a reply is made of."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import IO, Literal, NamedTuple

from bot.cards.core.control_id import ControlId
from bot.store.shared_cards import SharedCard


class Tone(IntEnum):
    """The colour of a card's edge. The title always says the same in words."""

    PLAIN = 0x8A8171
    GOOD = 0x4E9A5B
    BAD = 0xB3382C
    OMEN = 0x8157B3


class Button(NamedTuple):
    label: str
    id: ControlId
    style: Literal["primary", "secondary", "danger"] = "secondary"
    is_disabled: bool = False


class Option(NamedTuple):
    label: str
    value: str
    note: str | None = None
    ticked: bool = False


class Menu(NamedTuple):
    prompt: str
    id: ControlId
    options: Sequence[Option]
    least: int = 1
    most: int = 1


class MenuField(NamedTuple):
    """A menu in a form."""

    prompt: str
    id: str
    options: Sequence[Option]
    least: int = 1
    most: int = 1


class TextField(NamedTuple):
    """A text box in a form."""

    prompt: str
    id: str
    limit: int
    text: str = ""
    hint: str | None = None
    tall: bool = False
    required: bool = True
    # Under the prompt, where it wraps. A phone cuts a one-line box's hint short.
    note: str | None = None


class FileField(NamedTuple):
    """A box in a form, for one upload."""

    prompt: str
    id: str
    note: str | None = None


class File(NamedTuple):
    name: str
    content: IO[bytes]
    # What a picture shows, for those who cannot see it.
    alt: str | None = None
    # Whether it goes in the card's corner, and not beside the card.
    is_thumbnail: bool = False


def text_file(name: str, text: str) -> File:
    return File(name, io.BytesIO(text.encode()))


Control = Button | Menu


@dataclass(frozen=True, slots=True)
class Card:
    title: str = ""
    lines: Sequence[str] = ()
    footer: str = ""
    tone: Tone = Tone.PLAIN
    controls: Sequence[Control] = ()
    # Plain text above the card, and the only users whom it may ping.
    content: str = ""
    pings: Sequence[int] = ()
    file: File | None = None
    private: bool = False
    # Set on a card that the channel shares, so that it can be found and redrawn later.
    shows: SharedCard | None = None
    # The shared cards that this news has put out of date.
    outdates: Sequence[SharedCard] = ()
    # Whether what it shows is new, so that there is no older copy to look for.
    is_first: bool = False


class Redraw(NamedTuple):
    """A card that takes the place of the one that was clicked.

    If it is a shared card and the click was on a private one, it goes to where it is posted.
    """

    card: Card


class Supersede(NamedTuple):
    """The last look of a shared card, before another message takes over from it."""

    shared: SharedCard
    card: Card


class Outdated(NamedTuple):
    """Shared cards to redraw, where no card of the reply says so."""

    cards: Sequence[SharedCard]


class ReplaceControls(NamedTuple):
    """New controls under the card that was clicked or, with None, the same ones again."""

    controls: Sequence[Control] | None


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    id: ControlId
    fields: Sequence[TextField | MenuField | FileField]


ReplyPart = Card | Redraw | Supersede | Outdated | ReplaceControls
Reply = Form | ReplyPart | list[ReplyPart]


def parts_of(reply: Reply) -> list[ReplyPart]:
    if isinstance(reply, Form):
        raise TypeError("a form is a whole answer")
    if isinstance(reply, list):
        return reply
    return [reply]
