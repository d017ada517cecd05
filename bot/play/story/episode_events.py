"""The events of an episode's story."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from bot.play.story.events import Event
from bot.store.sheets import Sheet
from rules.episodes.episode import Ending
from rules.episodes.story import PerilKind


class Tale(NamedTuple):
    """A paragraph of an author's. It may be bold or italic, and the names in it may not."""

    text: str
    # Whom each `{hero}` in it stands for, in order.
    heroes: tuple[Sheet, ...] = ()


class EpisodeBegan(Event):
    title: str


class ChapterBegan(Event):
    title: str


class SceneOpened(Event):
    """For the chronicle. A recap tells a scene by what was chosen or rolled in it."""

    title: str
    # On a later visit, only the paragraphs that are new.
    tales: Sequence[Tale]


class Chose(Event):
    # The title of the scene in which the choice was made.
    scene: str
    label: str
    by_gm: bool


class TookOffer(Event):
    hero: Sheet
    label: str
    has_failed: bool
    # By name: the gear and skills that it brought, and the items that it cost.
    gained: Mapping[str, int]
    paid: Mapping[str, int]
    tales: Sequence[Tale]
    # Whether it left a mark on the hero or the story. A recap tells no other.
    matters: bool


class Faced(Event):
    hero: Sheet
    peril: PerilKind
    # If not, the death or the doom is an event of its own.
    came_through: bool


class WereSpared(Event):
    heroes: Sequence[Sheet]


class PutAside(Event):
    title: str
    scene: str


class TakenUp(Event):
    title: str


class EpisodeEnded(Event):
    title: str
    ending: Ending | Literal["stopped", "left"]
    # The title of the scene that ended it, if one did.
    scene: str
