"""The shape of a story: its boxes and arrows, in parts that are each small enough to draw."""

import math
from collections import deque
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.episodes.episode import Episode, Scene

# A story with more boxes is drawn chapter by chapter, and so long a chapter is cut in pieces.
MOST_BOXES = 60

Turn = Literal["plain", "won", "lost"]


class Place(NamedTuple):
    """A box: one scene, or a whole deck."""

    key: str
    is_deck: bool = False


class Part(NamedTuple):
    # Empty for the whole story.
    name: str
    places: list[Place]


@dataclass(frozen=True)
class Outline:
    parts: list[Part]
    # For each deck, each of its scenes with those that only it leads to.
    decks: dict[str, list[list[str]]]
    # The box that each scene is in.
    place_of: dict[str, Place]
    ways: dict[Place, dict[Place, Turn]]


def outline_of(episode: Episode) -> Outline:
    """Fold each deck into one box, and share the boxes among the chapters."""
    decks = _encounters(episode)
    place_of = {key: Place(key) for key in episode.scenes}
    for deck, encounters in decks.items():
        place_of |= {key: Place(deck, is_deck=True) for each in encounters for key in each}

    ways: dict[Place, dict[Place, Turn]] = {place: {} for place in place_of.values()}
    ways |= {Place(deck, is_deck=True): {} for deck in decks}
    for key, scene in episode.scenes.items():
        start = place_of[key]
        for target, turn in _ways_on(scene):
            end = target
            if not target.is_deck:
                end = place_of[target.key]
            if start.is_deck and end == start:
                continue
            # An arrow is marked as won or lost only if it is always that.
            if start.is_deck or ways[start].get(end, turn) != turn:
                ways[start][end] = "plain"
            else:
                ways[start][end] = turn
    return Outline(_parts(episode, place_of[episode.start], ways), decks, place_of, ways)


def _ways_on(scene: Scene) -> Iterator[tuple[Place, Turn]]:
    plain = [scene.next, *(choice.to for choice in scene.choices)]
    for line in scene.fork:
        plain.append(line.to)
        if line.draw is not None:
            yield Place(line.draw, is_deck=True), "plain"
    yield from ((Place(key), "plain") for key in plain if key is not None)
    if scene.check:
        yield Place(scene.check.success), "won"
        yield Place(scene.check.failure), "lost"
    if contest := scene.match or scene.battle:
        yield Place(contest.win), "won"
        yield Place(contest.lose), "lost"
    if scene.battle and scene.battle.fled is not None:
        yield Place(scene.battle.fled), "lost"


def _encounters(episode: Episode) -> dict[str, list[list[str]]]:
    """What can be reached with no draw is the story's own, and so are endings and chapters."""
    onward = {
        Place(key): [place for place, _ in _ways_on(scene) if not place.is_deck]
        for key, scene in episode.scenes.items()
    }
    roots = [episode.start, *(key for key, scene in episode.scenes.items() if scene.chapter)]
    roots += [key for key, scene in episode.scenes.items() if scene.end and not scene.deck]
    if episode.if_all_die is not None:
        roots.append(episode.if_all_die)
    taken = set(_reached(map(Place, roots), onward, ()))

    drawn = {Place(key) for keys in episode.decks.values() for key in keys} - taken
    taken |= drawn
    decks: dict[str, list[list[str]]] = {}
    for deck, keys in episode.decks.items():
        decks[deck] = []
        for card in filter(drawn.__contains__, map(Place, keys)):
            encounter = _reached([card], onward, taken)
            taken.update(encounter)
            decks[deck].append([place.key for place in encounter])
    return decks


def _reached(
    starts: Iterable[Place], onward: Mapping[Place, Iterable[Place]], barred: Container[Place]
) -> list[Place]:
    """The starts, and all that they lead to short of the barred, with the nearest first."""
    found = dict.fromkeys(starts)
    waiting = deque(found)
    while waiting:
        for place in onward[waiting.popleft()]:
            if place not in found and place not in barred:
                found[place] = None
                waiting.append(place)
    return list(found)


def _parts(episode: Episode, start: Place, ways: dict[Place, dict[Place, Turn]]) -> list[Part]:
    """A chapter is a run of the file. Its arrows cannot tell, where chapters share some scenes."""
    if len(ways) <= MOST_BOXES:
        return [Part("", list(dict.fromkeys([start, *ways])))]

    runs = [Part("", [])]
    unplaced_decks = {place for place in ways if place.is_deck}
    for key, scene in episode.scenes.items():
        if scene.chapter:
            runs.append(Part(scene.chapter, []))
        if Place(key) in ways:
            drawn = [place for place in ways[Place(key)] if place in unplaced_decks]
            runs[-1].places.extend([Place(key), *drawn])
            unplaced_decks.difference_update(drawn)
    runs[-1].places.extend(sorted(unplaced_decks))

    opening, *chapters = runs
    if chapters and start in opening.places:
        runs = [Part("The opening", opening.places), *chapters]
    elif chapters:
        runs = [*chapters, Part("Outside the chapters", opening.places)]
    return [piece for part in runs for piece in _pieces(part)]


def _pieces(part: Part) -> list[Part]:
    count = math.ceil(len(part.places) / MOST_BOXES)
    if count <= 1:
        if not part.places:
            return []
        return [part]
    size = math.ceil(len(part.places) / count)
    return [
        Part(f"{part.name or 'The story'}, {n + 1} of {count}", part.places[n * size :][:size])
        for n in range(count)
    ]
