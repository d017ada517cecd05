"""Where the boxes of a map go, and the curves between them. The library decides the order."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from fast_sugiyama import from_edges

from rules.episodes.loops import deepest_first

BOX_WIDTH, BOX_HEIGHT = 108, 54
# From the middle of one box to that of the next.
_COLUMN, _ROW = 122, 94
# The room that an arrow takes as it passes between boxes.
_LANE = 14
# The library's map is narrowed to this much of its width, if its fullest row allows.
_NARROWING = 0.3
_MARGIN = 14
# Arrows that share a side of a box are spread over this much of it.
_SPREAD = 64
_IN_A_ROW = 4
# The room on a printed page is so many times as high as it is wide.
_PAPER = 1.2

Arrow = tuple[int, int]


class Point(NamedTuple):
    x: float
    y: float


class Layout(NamedTuple):
    width: float
    height: float
    # The middle of each box.
    boxes: dict[int, Point]
    # An SVG path for each arrow.
    paths: dict[Arrow, str]


def lay_out(boxes: int, arrows: Sequence[Arrow]) -> Layout:
    """Boxes are numbered from 0, which goes at the top. An arrow that leads back points up."""
    rank = _ranks(boxes, arrows)
    downward = {(a, b) if rank[a] < rank[b] else (b, a) for a, b in arrows if a != b}
    places, bends = _placed(boxes, sorted(downward))

    routes = {}
    for a, b in arrows:
        if a != b:
            top, bottom = sorted((a, b), key=rank.__getitem__)
            routes[a, b] = _Route(top, bottom, bends[top, bottom])
    ports = _ports(places, routes)
    paths = {(a, b): _to_itself(places[a]) for a, b in arrows if a == b}
    for arrow, route in routes.items():
        points = [ports[arrow, route.top]]
        # One that leads back runs beside any that leads forward between the same two.
        leads_back = arrow[0] != route.top
        shift = 6 if leads_back else 0
        for x, y in route.bends:
            points += [Point(x + shift, y - BOX_HEIGHT / 2), Point(x + shift, y + BOX_HEIGHT / 2)]
        points.append(ports[arrow, route.bottom])
        if leads_back:
            points.reverse()
        paths[arrow] = _curve(points)

    everything = [*places.values(), *(point for each in bends.values() for point in each)]
    width = max(point.x for point in everything) + BOX_WIDTH / 2 + _MARGIN
    height = max(point.y for point in everything) + BOX_HEIGHT / 2 + _MARGIN
    return Layout(width, height, places, paths)


def strips_of(width: float, height: float) -> list[tuple[float, float]]:
    """The top and height of each strip that a tall map is cut into, to print them side by side."""
    count = max(1, round(math.sqrt(height / width / _PAPER)))
    strip = math.ceil(height / _ROW / count) * _ROW
    # So that each cut falls between two rows.
    top = _MARGIN - (_ROW - BOX_HEIGHT) / 2
    return [(top + place * strip, strip) for place in range(count)]


class _Route(NamedTuple):
    top: int
    bottom: int
    bends: list[Point]


def _ranks(boxes: int, arrows: Sequence[Arrow]) -> dict[int, int]:
    """An order in which only the arrows that close a loop lead backward."""
    onward: dict[int, list[int]] = {box: [] for box in range(boxes)}
    for a, b in arrows:
        onward[a].append(b)
    seen: set[int] = set()
    finished = [each for box in range(boxes) for each in deepest_first(box, onward, seen)]
    return {box: rank for rank, box in enumerate(reversed(finished))}


def _placed(boxes: int, arrows: list[Arrow]) -> tuple[dict[int, Point], dict[Arrow, list[Point]]]:
    """Each group of joined boxes goes under the last, and then those that no arrow touches."""
    # The library, given several groups at once, mixes up their nodes.
    joined = [group for group in groups_of(boxes, arrows) if len(group) > 1]
    groups = [_by_the_library(boxes, group, arrows) for group in joined]
    widest = max((max(point.x for point in points.values()) for points, _ in groups), default=0)
    places: dict[int, Point] = {}
    bends: dict[Arrow, list[Point]] = {}
    top = _MARGIN + BOX_HEIGHT / 2
    for group, edges in groups:
        left = _MARGIN + (BOX_WIDTH + widest - max(point.x for point in group.values())) / 2
        points = {node: Point(left + x, top + y) for node, (x, y) in group.items()}
        places |= {node: point for node, point in points.items() if node < boxes}
        bends |= _bends(boxes, points, edges)
        top = max(point.y for point in points.values()) + _ROW

    alone = [box for box in range(boxes) if box not in places]
    spare = max(0, widest - (min(len(alone), _IN_A_ROW) - 1) * _COLUMN)
    for place, box in enumerate(alone):
        row, column = divmod(place, _IN_A_ROW)
        places[box] = Point(_MARGIN + (BOX_WIDTH + spare) / 2 + column * _COLUMN, top + row * _ROW)
    return places, bends


def groups_of(boxes: int, arrows: Sequence[Arrow]) -> list[list[int]]:
    """The boxes that arrows join, whichever way they point. A box may be a group by itself."""
    beside: dict[int, list[int]] = defaultdict(list)
    for a, b in arrows:
        beside[a].append(b)
        beside[b].append(a)
    seen: set[int] = set()
    groups = [sorted(deepest_first(box, beside, seen)) for box in range(boxes)]
    return [group for group in groups if group]


def _by_the_library(
    boxes: int, group: list[int], arrows: list[Arrow]
) -> tuple[dict[int, Point], list[Arrow]]:
    """One group's layout, from the top down. The library's own nodes are numbered after ours."""

    def ours(node: int | str) -> int:
        if int(node) < len(group):
            return group[int(node)]
        return boxes + int(node)

    theirs = [(group.index(a), group.index(b)) for a, b in arrows if a in group]
    [(positions, _, _, edges)] = from_edges(theirs, vertex_spacing=_COLUMN, dummy_vertices=True)
    highest = max(y for _, (_, y) in positions)
    points = {ours(node): Point(x, (highest - y) / _COLUMN * _ROW) for node, (x, y) in positions}
    return _narrowed(boxes, points), [(ours(a), ours(b)) for a, b in edges or ()]


def _narrowed(boxes: int, points: dict[int, Point]) -> dict[int, Point]:
    """Close up the gaps, for a phone. Each row keeps its order, and nothing comes to overlap."""
    rows: dict[float, list[int]] = defaultdict(list)
    for node in sorted(points, key=points.__getitem__):
        rows[points[node].y].append(node)
    # How far each node must be, at the least, from the first of its row.
    offsets = {}
    for y, row in rows.items():
        rooms = [_COLUMN if node < boxes else _LANE for node in row]
        offsets[y] = list(accumulate(((a + b) / 2 for a, b in pairwise(rooms)), initial=0))
    was = max(point.x for point in points.values()) or 1
    width = max(_NARROWING * was, *(each[-1] for each in offsets.values()))

    narrowed = {}
    for y, row in rows.items():
        slack = [points[node].x * width / was - offsets[y][n] for n, node in enumerate(row)]
        for n, node in enumerate(row):
            # Halfway between being pushed by those on its left, and by those on its right.
            shift = (max(slack[: n + 1]) + min(slack[n:])) / 2
            narrowed[node] = Point(offsets[y][n] + max(0, min(shift, width - offsets[y][-1])), y)
    left = min(point.x for point in narrowed.values())
    return {node: Point(x - left, y) for node, (x, y) in narrowed.items()}


def _bends(boxes: int, points: dict[int, Point], edges: list[Arrow]) -> dict[Arrow, list[Point]]:
    """The library breaks a long arrow at each row that it crosses, with a node of its own."""
    following = {a: b for a, b in edges if a >= boxes}
    bends = {}
    for start, node in edges:
        if start < boxes:
            passed = []
            while node >= boxes:
                passed.append(points[node])
                node = following[node]
            bends[start, node] = passed
    return bends


def _ports(places: dict[int, Point], routes: dict[Arrow, _Route]) -> dict[tuple[Arrow, int], Point]:
    """Where each arrow meets each of its boxes, in an order that keeps them from crossing."""
    sides: dict[tuple[int, int], list[tuple[float, Arrow]]] = defaultdict(list)
    for arrow, route in routes.items():
        way = [places[route.top], *route.bends, places[route.bottom]]
        sides[route.top, 1].append((way[1].x, arrow))
        sides[route.bottom, -1].append((way[-2].x, arrow))
    ports = {}
    for (box, side), meeting in sides.items():
        gap = min(16, _SPREAD / len(meeting))
        for place, (_, arrow) in enumerate(sorted(meeting)):
            x = places[box].x + gap * (place - (len(meeting) - 1) / 2)
            ports[arrow, box] = Point(x, places[box].y + side * BOX_HEIGHT / 2)
    return ports


def _curve(points: list[Point]) -> str:
    """It ends a little short, in a straight line, to leave room for the arrow's head."""
    *before, tip = points
    head = 7 if tip.y > before[-1].y else -7
    path = f"M{points[0].x:.0f} {points[0].y:.0f}"
    for a, b in pairwise([*before, Point(tip.x, tip.y - head)]):
        middle = (a.y + b.y) / 2
        if round(a.x) == round(b.x):
            path += f"V{b.y:.0f}"
        else:
            path += f"C{a.x:.0f} {middle:.0f} {b.x:.0f} {middle:.0f} {b.x:.0f} {b.y:.0f}"
    return f"{path}v{head / 7:.0f}"


def _to_itself(box: Point) -> str:
    right, top = box.x + BOX_WIDTH / 2, box.y - BOX_HEIGHT / 2
    return f"M{right:.0f} {top + 16:.0f}c16 0 16 -32 -4 -32c-10 0 -14 2 -14 9v1"
