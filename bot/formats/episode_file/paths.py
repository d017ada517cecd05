"""The faults in how a story hangs together, conditions aside. The work is linear in the file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bot.formats.episode_file.document import Table, effects_of, scenes_of, table, tables, texts
from bot.formats.episode_file.faults import Fault
from bot.formats.episode_file.keys import LARGEST_PARTY
from bot.formats.episode_file.names import Known, Names, quoted
from bot.formats.episode_file.shapes import WAYS_ON, scene_if_all_die
from rules.battle.fight import MOST_FIGHTERS

_RESULTS = {
    "check": ("success", "failure"),
    "match": ("win", "lose"),
    "battle": ("win", "lose", "fled"),
}

# A scene is its key. A deck is a tuple of its name, and leads to each scene in it.
Node = str | tuple[str]
Links = Mapping[Node, set[Node]]


class Paths:
    """Where each scene can lead. It is made of the file as it is, other faults and all."""

    def __init__(self, document: Table, names: Names) -> None:
        self._document, self._names = document, names
        self._scenes = scenes_of(document)
        self._if_all_die = scene_if_all_die(document, names)
        self._onward: dict[Node, set[Node]] = defaultdict(set)
        # Endings, and scenes whose way on has a fault of its own.
        self._last: set[Node] = set()
        for key, scene in self._scenes.items():
            self._link(key, scene)
        self._back = _backward(self._onward)

    def _link(self, key: str, scene: Table) -> None:
        leads_to = [_meant(self._names.scenes, typed) for typed in _scenes_named_in(scene)]
        draws = (line["draw"] for line in tables(scene.get("fork")) if "draw" in line)
        decks = [_meant(self._names.decks, typed) for typed in draws]
        self._onward[key] |= {each for each in leads_to if each is not None}
        self._onward[key] |= {(deck,) for deck in decks if deck is not None}
        if "end" in scene or not leads_to or None in leads_to:
            self._last.add(key)
        deck = _meant(self._names.decks, scene.get("deck"))
        if deck is not None:
            self._onward[(deck,)].add(key)

    def unplayable(self) -> Iterator[Fault]:
        """What the story engine could not play."""
        yield from self._ways_to_the_dead()
        for key in self._circling():
            complaint = "it has no text, and leads only round a circle of scenes that have none"
            yield Fault(("scenes", key), complaint)
        yield from self._crowded_battles()

    def dead_ends(self) -> Iterator[Fault]:
        """Scenes that cannot be reached, and those from which no end can be."""
        start = _meant(self._names.scenes, self._document.get("start"))
        if start is None:
            return
        reached = _reach([start], self._onward)
        can_end = _reach(self._last, self._back)
        circling = set(self._circling())
        for key, scene in self._scenes.items():
            if key in reached or key == self._if_all_die:
                if key not in can_end and key not in circling:
                    yield Fault(("scenes", key), "no end can be reached from it")
            elif isinstance(scene.get("deck"), str):
                complaint = f"it cannot be reached: no fork draws from {quoted(scene['deck'])}"
                yield Fault(("scenes", key), complaint)
            else:
                yield Fault(("scenes", key), "it cannot be reached from the start")

    def _ways_to_the_dead(self) -> Iterator[Fault]:
        key = self._if_all_die
        if key is None or any(way in self._scenes[key] for way in WAYS_ON):
            return
        why = f"{quoted(key)} has no way on, and may open only when all die"
        if _meant(self._names.scenes, self._document.get("start")) == key:
            yield Fault(("start",), why)
        if "deck" in self._scenes[key]:
            yield Fault(("scenes", key, "deck"), why)
        for other in self._scenes:
            if key in self._onward[other]:
                yield Fault(("scenes", other), f"it leads to {quoted(key)}, but {why}")

    def _circling(self) -> list[str]:
        """The scenes that would be passed through for ever."""
        stops = {key for key, scene in self._scenes.items() if "text" in scene}
        can_stop = _reach(stops | self._last, self._back)
        return [key for key in self._scenes if key not in can_stop]

    def _crowded_battles(self) -> Iterator[Fault]:
        heroes = self._document.get("heroes")
        party = max(_small_numbers(heroes, LARGEST_PARTY), default=6)
        allies = self._most_allies()
        for key, scene in self._scenes.items():
            battle = table(scene.get("battle"))
            enemies, per_hero = (
                sum(_small_numbers(list(table(battle.get(name)).values()), MOST_FIGHTERS))
                for name in ("enemies", "per_hero")
            )
            most = party + allies[key] + enemies + per_hero * party
            if battle and most > MOST_FIGHTERS:
                yield Fault(
                    ("scenes", key),
                    f"its battle can have {most} fighters (heroes {party}, allies {allies[key]}), "
                    f"and may have {MOST_FIGHTERS}",
                )

    def _most_allies(self) -> Counter[Node]:
        """How many allies the party can have in each scene. The count stops at a full battle."""
        joining, leaving = self._comings_and_goings()
        allies: Counter[Node] = Counter()
        full: set[Node] = set()
        for (member, _), scenes in joining.items():
            # The scene of `if_all_die` can come before any other.
            starts = scenes
            if self._welcomes_back(scenes):
                starts = set(self._scenes)
            barred = (full, leaving[member] - scenes)
            for node in _reach(starts - full, self._onward, barred):
                allies[node] += 1
                if allies[node] == MOST_FIGHTERS:
                    full.add(node)
        return allies

    def _welcomes_back(self, scenes: set[Node]) -> bool:
        key = self._if_all_die
        return key is not None and key in scenes and "end" not in self._scenes[key]

    def _comings_and_goings(self) -> tuple[dict[tuple[str, int], set[Node]], dict[str, set[Node]]]:
        """The scenes where the first, second… of each cast member joins, and where all leave."""
        joining: dict[tuple[str, int], set[Node]] = defaultdict(set)
        leaving: dict[str, set[Node]] = defaultdict(set)
        for key, scene in self._scenes.items():
            for effects in effects_of(scene):
                for member, count in Counter(self._cast_in(effects.get("allies"))).items():
                    for nth in range(count):
                        joining[member, nth].add(key)
            for member in self._cast_in(table(scene.get("effects")).get("dismiss")):
                leaving[member].add(key)
        return joining, leaving

    def _cast_in(self, typed: Any) -> list[str]:
        found = map(self._names.cast.find, texts(typed)[:MOST_FIGHTERS])
        return [member for member in found if member is not None]


def _scenes_named_in(scene: Table) -> Iterator[Any]:
    if "next" in scene:
        yield scene["next"]
    for choice in tables(scene.get("choices")):
        yield choice.get("to")
    for line in tables(scene.get("fork")):
        if "draw" not in line or "to" in line:
            yield line.get("to")
    for way, results in _RESULTS.items():
        yield from (to for result, to in table(scene.get(way)).items() if result in results)


def _meant(known: Known, typed: Any) -> str | None:
    if not isinstance(typed, str):
        return None
    return known.meant_by(typed)


def _small_numbers(numbers: Any, most: int) -> list[int]:
    if not isinstance(numbers, list):
        return []
    return [each for each in numbers if isinstance(each, int) and 0 <= each <= most]


def _reach(starts: Iterable[Node], links: Links, barred: Iterable[set[Node]] = ()) -> set[Node]:
    found = set(starts)
    left = list(found)
    while left:
        fresh = links.get(left.pop(), set()) - found
        for nodes in barred:
            fresh = fresh - nodes
        found |= fresh
        left += fresh
    return found


def _backward(onward: Links) -> Links:
    back = defaultdict(set)
    for source, targets in onward.items():
        for target in targets:
            back[target].add(source)
    return back
