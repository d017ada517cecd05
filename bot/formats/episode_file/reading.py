"""Reading an episode, which is refused with all its faults at once, each by scene and key."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from pydantic import ValidationError

from bot.formats.episode_file import building, keys
from bot.formats.episode_file.advice import twins_in, warnings_about
from bot.formats.episode_file.document import Table, table
from bot.formats.episode_file.faults import PARTS, Fault, faults_in
from bot.formats.episode_file.names import Names, folded
from bot.formats.episode_file.paths import Paths
from bot.formats.episode_file.shapes import shape_faults
from bot.formats.episode_file.source import Source
from bot.formats.episode_file.spelling import respell
from bot.formats.episode_file.syntax import document_of
from bot.formats.unreadable import Unreadable
from rules.episodes.episode import Episode, Scene

MOST_SCENES = 1000
# More than a file of release 2.0.0 had room for.
MOST_CAST = 15_000
# The reader stops at this many, since each takes time to word.
MOST_FAULTS = 100


def warnings_in(source: Source, episode: Episode) -> tuple[str, ...]:
    return _sentences(source, warnings_about(episode), "warnings")


def episode_in(source: Source, *, is_new: bool) -> Episode:
    """A file that is new is held to more rules than one that is stored."""
    reading = _Reading(document_of(source), is_new=is_new)
    if faults := _sentences(source, reading.faults(), "faults"):
        raise Unreadable(*faults)
    return reading.episode()


def _sentences(source: Source, faults: Iterable[Fault], what: str) -> tuple[str, ...]:
    sentences = [source.sentence(fault) for fault in islice(faults, MOST_FAULTS + 1)]
    if len(sentences) > MOST_FAULTS:
        sentences[-1] = f"There are more {what} than these {MOST_FAULTS}: mend these first."
    return tuple(sentences)


class _Reading:
    """A file is read a scene at a time, as its faults are asked for, so a bad one stops early."""

    def __init__(self, document: Table, *, is_new: bool) -> None:
        self._document, self._is_new = document, is_new
        self._top: keys.FileKeys
        self._counters: dict[str, keys.CounterKeys] = {}
        self._cast: dict[str, keys.CastKeys] = {}
        self._scenes: dict[str, Scene] = {}

    def episode(self) -> Episode:
        """The episode, once all has been read and no fault found."""
        return building.episode_of(self._top, self._counters, self._cast, self._scenes)

    def faults(self) -> Iterator[Fault]:
        _require_few(self._document)
        yield from respell(self._document)
        names = Names(self._document)
        yield from self._read_the_top(names)
        for part in PARTS:
            for key, given in table(self._document.get(part)).items():
                try:
                    self._read_one(part, key, given, names)
                except ValidationError as invalid:
                    yield from faults_in(invalid, (part, key))
        yield from shape_faults(self._document, names)
        paths = Paths(self._document, names)
        yield from paths.unplayable()
        if self._is_new:
            yield from paths.dead_ends()
            for key, scene in self._scenes.items():
                yield from twins_in(key, scene)

    def _read_the_top(self, names: Names) -> Iterator[Fault]:
        top = dict(self._document)
        for part in PARTS:
            if isinstance(top.get(part), dict):
                top[part] = {}
        try:
            self._top = keys.FileKeys.model_validate(top, context=names)
        except ValidationError as invalid:
            yield from faults_in(invalid)
        # To Python, true and 1.0 are 1.
        version = top.get("version", 1)
        if self._is_new and version == 1 and type(version) is not int:
            yield Fault(("version",), "must be 1 for this release of the bot")

    def _read_one(self, part: str, key: str, given: Any, names: Names) -> None:
        if part == "counters":
            self._counters[key] = keys.CounterKeys.model_validate(given)
        elif part == "cast":
            self._cast[key] = keys.CastKeys.model_validate(given)
        else:
            scene = keys.SceneKeys.model_validate(given, context=names)
            self._scenes[key] = building.scene_of(scene)


def _require_few(document: Table) -> None:
    limits = {"scenes": MOST_SCENES, "counters": keys.MOST_COUNTERS, "cast": MOST_CAST}
    for key, given in document.items():
        part = folded(key)
        if part in limits and len(table(given)) > limits[part]:
            what = f"{len(given):,} {PARTS[part].lower()}s"
            raise Unreadable(f"That file has {what}, and may have {limits[part]:,}: split it.")
