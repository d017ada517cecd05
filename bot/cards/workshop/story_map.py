"""The map of a story, ready to draw: each box shaded by how often it was reached."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.cards.workshop.layout import Arrow, Point, groups_of, lay_out
from bot.cards.workshop.outline import Outline, Part, Place, Turn
from rules.episodes.episode import Episode, Scene
from rules.episodes.figures import Figures, Share, pooled

# Past these, the least travelled are left out of a map, which says so.
_MOST_ARROWS = 150
_MOST_EXITS = 15
_LETTERS_IN_A_LINE = 15
# A share under each of these takes the next shade. Shade 0 is for what was never reached.
_SHADES = (0.05, 0.2, 0.5, 0.9)

Kind = Literal["scene", "passage", "deck", "battle", "victory", "defeat", "mixed"]
Way = tuple[Place, Place]


class Box(NamedTuple):
    key: str
    title: str
    kind: Kind
    # A word or two on what it is, such as "check".
    note: str
    reached: Share

    @property
    def shade(self) -> int:
        if not self.reached.part:
            return 0
        return 1 + sum(self.reached.part >= step * self.reached.whole for step in _SHADES)

    @property
    def lines(self) -> list[str]:
        return textwrap.wrap(self.title, _LETTERS_IN_A_LINE, max_lines=2, placeholder="…")


class PlacedBox(NamedTuple):
    box: Box
    at: Point
    # Whether it belongs to another part, and is here only to show a way out.
    is_elsewhere: bool


class Line(NamedTuple):
    path: str
    turn: Turn
    # From 0 to 1.
    traffic: float
    leads_back: bool


class Map(NamedTuple):
    name: str
    width: float
    height: float
    boxes: list[PlacedBox]
    lines: list[Line]
    ways_left_out: int


def scene_box(episode: Episode, parties: Sequence[Figures], key: str) -> Box:
    scene = episode.scenes[key]
    kind, note = _what_it_is(scene)
    if key == episode.if_all_die:
        note = "if all die"
    return Box(key, scene.title or key, kind, note, pooled(each.scenes[key] for each in parties))


def _what_it_is(scene: Scene) -> tuple[Kind, str]:
    if scene.end:
        return scene.end, scene.end
    if scene.battle:
        return "battle", "battle"
    if not scene.text:
        return "passage", ""
    if scene.check:
        return "scene", "check"
    if scene.match:
        return "scene", "match"
    if scene.offers:
        return "scene", "offers"
    if scene.choices:
        return "scene", "choice"
    return "scene", ""


def maps_of(episode: Episode, outline: Outline, parties: Sequence[Figures]) -> list[Map]:
    """A map of each part of the outline. All the parties' plays count together."""
    boxes = {Place(key): scene_box(episode, parties, key) for key in episode.scenes}
    for deck, keys in episode.decks.items():
        drawn = pooled(each.decks[deck] for each in parties)
        boxes[Place(deck, is_deck=True)] = Box(deck, deck, "deck", f"deck of {len(keys):,}", drawn)
    traffic = _traffic(episode, outline, parties)
    return [_map(part, outline, boxes, traffic) for part in outline.parts]


def _traffic(episode: Episode, outline: Outline, parties: Sequence[Figures]) -> dict[Way, float]:
    """Roughly how many of the plays went each way. A deck's ways are the sum of its scenes'."""
    plays = sum(each.plays for each in parties)
    counts: Counter[Way] = Counter()
    for figures in parties:
        for (start, end), share in figures.steps.items():
            way = outline.place_of[start], outline.place_of[end]
            deck = episode.scenes[end].deck
            if way[1] not in outline.ways[way[0]] and deck is not None:
                way = way[0], Place(deck, is_deck=True)
            counts[way] += share.part
    return {way: min(1, count / plays) for way, count in counts.items()}


def _map(part: Part, outline: Outline, boxes: dict[Place, Box], traffic: dict[Way, float]) -> Map:
    every_way = [(start, end) for start in part.places for end in outline.ways[start]]
    ways = _worth_drawing(part, every_way, traffic)
    places, arrows = _numbered(part, ways)
    layout = lay_out(len(places), arrows)
    placed = [
        PlacedBox(boxes[place], layout.boxes[number], is_elsewhere=number >= len(part.places))
        for number, place in enumerate(places)
    ]
    lines = []
    for (start, end), (a, b) in zip(ways, arrows, strict=True):
        turn, leads_back = outline.ways[start][end], layout.boxes[b].y < layout.boxes[a].y
        lines.append(Line(layout.paths[a, b], turn, traffic.get((start, end), 0), leads_back))
    return Map(part.name, layout.width, layout.height, placed, lines, len(every_way) - len(ways))


def _worth_drawing(part: Part, ways: list[Way], traffic: dict[Way, float]) -> list[Way]:
    busiest = sorted(ways, key=lambda way: -traffic.get(way, 0))[:_MOST_ARROWS]
    exits = list(dict.fromkeys(end for _, end in busiest if end not in part.places))
    shown = {*part.places, *exits[:_MOST_EXITS]}
    kept = {way for way in busiest if way[1] in shown}
    return [way for way in ways if way in kept]


def _numbered(part: Part, ways: list[Way]) -> tuple[list[Place], list[Arrow]]:
    """Each group of boxes gets ways out of its own, so that it can be drawn under the last."""
    places = list(part.places)
    numbers = {place: number for number, place in enumerate(places)}
    inner = [(numbers[start], numbers[end]) for start, end in ways if end in numbers]
    group_of = {box: group[0] for group in groups_of(len(places), inner) for box in group}
    exits: dict[tuple[int, Place], int] = {}
    arrows = []
    for start, end in ways:
        if end in numbers:
            arrows.append((numbers[start], numbers[end]))
            continue
        way_out = group_of[numbers[start]], end
        if way_out not in exits:
            exits[way_out] = len(places)
            places.append(end)
        arrows.append((numbers[start], exits[way_out]))
    return places, arrows
