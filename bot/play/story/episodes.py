"""What matters in the entries of episodes."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.play.story import episode_events as told
from bot.play.story import events as e
from bot.play.story.passages import Passage
from bot.store.entry import Entry
from bot.store.kinds import SceneDetails
from bot.store.scene_words import SceneWords
from rules import beats as b
from rules.episodes.words import HERO, Words
from rules.scores import ABILITIES

# An offer that changes one of these on a sheet is worth a line of a recap.
_LASTING = {*ABILITIES, "weapons", "armour", "skills", "deeds", "madness", "berserker"}
_FIGURES = re.compile(r"[\d,]*\d")


@dataclass
class _GameSoFar:
    # The title of its latest scene. None until one has been read.
    scene: str | None = None
    # The paragraphs and offers that have been told. A camp comes every night, and is told once.
    already_told: set[Hashable] = field(default_factory=set)

    def is_news(self, *what: Hashable) -> bool:
        """Whether this has not been told yet. From now on it has."""
        is_new = what not in self.already_told
        self.already_told.add(what)
        return is_new


class EpisodesSoFar:
    def __init__(self) -> None:
        self._games: defaultdict[int | None, _GameSoFar] = defaultdict(_GameSoFar)

    def scene_of(self, entry: Entry) -> str:
        """The title of the scene in which an entry was made, if it was in one."""
        return self._games[entry.details.episode].scene or ""

    def opened_by(self, source: e.Source, entry: Entry, passage: Passage) -> Iterator[e.Event]:
        """What is told before an entry's effects on the heroes."""
        if entry.details.episode is None:
            return
        game = self._games[entry.details.episode]
        if entry.kind == "scene":
            yield from _scene(source, entry, passage, game)
        elif entry.kind == "offer":
            yield from _offer(source, entry, passage, game)
        elif entry.kind == "face":
            yield from _faced(source, entry, passage)
        elif entry.kind == "resume" and "aside" in _changes_to_its_game(entry):
            yield told.TakenUp(source, passage.titles.get(entry.details.episode, ""))
        if isinstance(entry.details, SceneDetails):
            yield from _deed(source, entry, passage)

    def ended_by(self, source: e.Source, entry: Entry, passage: Passage) -> Iterator[e.Event]:
        """What is told after them."""
        details = entry.details
        if details.episode is None:
            return
        title, scene = passage.titles.get(details.episode, ""), self._games[details.episode].scene
        if spared := [passage.cast[who or 0] for who, beats in entry.parts if b.Spared() in beats]:
            yield told.WereSpared(source, spared)
        # A lobby that closes is no part of the story.
        if entry.kind == "aside" and "aside" in _changes_to_its_game(entry):
            yield told.PutAside(source, title, scene or "")
        elif isinstance(details, SceneDetails) and details.ending and scene is not None:
            last_scene = _named(SceneWords.of(entry).title, passage)
            yield told.EpisodeEnded(source, title, details.ending, last_scene)


def _changes_to_its_game(entry: Entry) -> Mapping[str, Any]:
    return next((change.fields for change in entry.changes if change.subject == "episode"), {})


def _named(words: Words, passage: Passage) -> str:
    return words.naming(lambda who: passage.cast[who].name or "Someone erased")


def _scene(source: e.Source, entry: Entry, passage: Passage, game: _GameSoFar) -> Iterator[e.Event]:
    words, changes = SceneWords.of(entry), _changes_to_its_game(entry)
    if changes.get("scene_entry") == [None, entry.number]:
        yield told.EpisodeBegan(source, passage.titles.get(entry.details.episode or 0, ""))
    # A scene's entry holds the choice that was made in the scene before it.
    if words.choice.text:
        by_gm = entry.details_as(SceneDetails).chosen_by_gm
        yield told.Chose(source, game.scene or "", _named(words.choice, passage), by_gm)
    if words.chapter:
        yield told.ChapterBegan(source, words.chapter)
    title = _named(words.title, passage)
    game.scene = title or game.scene or ""
    is_first_visit = entry.details_as(SceneDetails).is_first_visit
    tales = _tales(words.body, passage)
    fresh = [tale for tale in tales if game.is_news(_gist(tale))]
    if is_first_visit and entry.text:
        yield told.SceneOpened(source, title, tales)
    elif fresh:
        yield told.SceneOpened(source, title, fresh)


def _tales(words: Words, passage: Passage) -> list[told.Tale]:
    heroes = [passage.cast[who] for who in words.heroes]
    tales = []
    for paragraph in filter(None, words.text.split("\n\n")):
        named = paragraph.count(HERO)
        tales.append(told.Tale(paragraph, tuple(heroes[:named])))
        heroes = heroes[named:]
    return tales


def _gist(tale: told.Tale) -> str:
    """A paragraph is the same one whichever hero it names, and whatever a counter stands at."""
    return _FIGURES.sub("", tale.text)


def _offer(source: e.Source, entry: Entry, passage: Passage, game: _GameSoFar) -> Iterator[e.Event]:
    """One that matters is told once for each hero. Any other is told only for its words."""
    words, own = SceneWords.of(entry), entry.character_parts[0]
    hero, label = passage.cast[own.character_id or 0], _named(words.title, passage)
    has_a_check = any(isinstance(beat, b.Tried) for beat in own.beats)
    has_failed = has_a_check and not b.last_roll(own.beats).success
    gear = entry.gear_gained_by(hero.id)
    gained = {name: count for name, count in gear.items() if count > 0}
    items = {item["name"] for side in entry.fields_of(hero.id).get("items", ()) for item in side}
    paid = {name: -count for name, count in gear.items() if count < 0 and name in items}
    leaves_a_mark = bool(gained) or not _LASTING.isdisjoint(entry.fields_of(hero.id))
    if not has_failed:
        leaves_a_mark = leaves_a_mark or _is_remembered(entry)
    matters = leaves_a_mark and game.is_news(hero.id, words.title.text, has_failed)
    tales = [tale for tale in _tales(words.body, passage) if game.is_news(_gist(tale))]
    if label and (matters or tales):
        yield told.TookOffer(source, hero, label, has_failed, gained, paid, tales, matters)


def _is_remembered(offer: Entry) -> bool:
    """Whether an offer changed the party's allies or a flag, or comes only once."""
    changes = _changes_to_its_game(offer)
    if "allies" in changes:
        return True
    before, after = changes.get("story", ({}, {}))
    return any(before.get(name) != after.get(name) for name in ("flags", "used_up"))


def _faced(source: e.Source, entry: Entry, passage: Passage) -> Iterator[e.Event]:
    own = entry.character_parts[0]
    before, _ = _changes_to_its_game(entry).get("story", ({"perils": []}, None))
    perils = [peril["kind"] for peril in before["perils"] if peril["hero"] == own.character_id]
    has_fallen = any(isinstance(beat, b.Died | b.Doomed) for beat in own.beats)
    if perils:
        yield told.Faced(source, passage.cast[own.character_id or 0], perils[0], not has_fallen)


def _deed(source: e.Source, entry: Entry, passage: Passage) -> Iterator[e.Event]:
    cast = [passage.cast[who] for who in entry.character_ids]
    heroes = [sheet for sheet in cast if not sheet.character.is_foe]
    doers = [hero for hero in heroes if "deeds" in entry.fields_of(hero.id)]
    if doers and (deed := SceneWords.of(entry).deed):
        yield e.Deed(source, doers, deed)
