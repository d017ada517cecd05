"""The faults in how a story hangs together. It reads the file as it is, other faults and all."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from bot.formats.episode_file.keys import nearest
from bot.formats.text import shorten
from rules.battle.fight import MOST_FIGHTERS

T = TypeVar("T", bound=Hashable)

STEPS = ("next", "choices", "check", "match", "battle", "end")
_LINKS = {
    "check": ("success", "failure"),
    "match": ("win", "lose"),
    "battle": ("win", "lose", "fled"),
}
# Past this many ways to come to a scene with some flags, the flags are left out of account.
_MOST_STATES = 20_000

# A scene's key, and the flags that are set once it has opened.
State = tuple[str, frozenset[str]]


class Link(NamedTuple):
    # None if it leads to no scene that can be made out.
    to: str | None
    only_if: str | None = None
    unless: str | None = None


def table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _listed(value: Any, kind: type[Any]) -> list[Any]:
    return [each for each in value if isinstance(each, kind)] if isinstance(value, list) else []


def flags_of(scene: Any) -> list[str]:
    return _listed(table(table(scene).get("effects")).get("flags"), str)


def story_faults(document: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each scene's key, with something that is wrong with it."""
    scenes = {key: table(scene) for key, scene in table(document.get("scenes")).items()}
    flags = {flag for scene in scenes.values() for flag in flags_of(scene)}
    links = {key: _links_of(scene, scenes, flags) for key, scene in scenes.items()}
    for key, scene in scenes.items():
        if len(steps := [step for step in STEPS if step in scene]) != 1:
            has = " and ".join(steps) or "none"
            yield key, f"it needs exactly one of {', '.join(STEPS)}, and has {has}"
    yield from _battle_faults(document, scenes, links)
    if start := nearest(str(document.get("start")), scenes) if document.get("start") else None:
        start = document["start"] if str(document["start"]) in scenes else start
        yield from _dead_ends(str(start), scenes, links)


def _links_of(scene: dict[str, Any], scenes: Mapping[str, Any], flags: set[str]) -> list[Link]:
    """A misspelt name is taken for the nearest, so that one fault does not bring many."""

    def link(to: Any, *conditions: Any) -> Link:
        known = (each if isinstance(each, str) and each in flags else None for each in conditions)
        return Link(str(to) if str(to) in scenes else nearest(str(to), scenes), *known)

    found = [link(scene["next"])] if "next" in scene else []
    found += [
        link(c.get("to"), c.get("if"), c.get("unless")) for c in _listed(scene.get("choices"), dict)
    ]
    for step, keys in _LINKS.items():
        found += [link(to) for key, to in table(scene.get(step)).items() if key in keys]
    return found


def _reach(starts: Iterable[T], onward: Mapping[T, Iterable[T]]) -> set[T]:
    found, left = set(starts), list(starts)
    while left:
        fresh = set(onward.get(left.pop(), ())) - found
        found |= fresh
        left += fresh
    return found


def _backward(onward: Mapping[T, Iterable[T]]) -> dict[T, list[T]]:
    back = defaultdict(list)
    for source, targets in onward.items():
        for target in targets:
            back[target].append(source)
    return back


def _states(
    start: str, scenes: Mapping[str, Any], links: Mapping[str, list[Link]]
) -> dict[State, list[State]]:
    """Every state that play can come to, and those that can follow it."""
    asked = {flag for each in links.values() for link in each for flag in link[1:] if flag}
    sets = {key: frozenset(asked.intersection(flags_of(scene))) for key, scene in scenes.items()}
    onward: dict[State, list[State]] = {}
    left = [(start, sets[start])]
    while left:
        if len(onward) > _MOST_STATES:
            plain = {key: [Link(link.to) for link in each] for key, each in links.items()}
            return _states(start, scenes, plain)
        key, flags = state = left.pop()
        if state not in onward:
            shown = (x for x in links[key] if x.only_if in (None, *flags) and x.unless not in flags)
            onward[state] = [(link.to, flags | sets[link.to]) for link in shown if link.to]
            left += onward[state]
    return onward


def _dead_ends(
    start: str, scenes: Mapping[str, Any], links: Mapping[str, list[Link]]
) -> Iterator[tuple[str, str]]:
    onward = _states(start, scenes, links)
    broken = {key for key, each in links.items() if not all(link.to for link in each)}
    # What is broken has its own fault, and counts as an end here.
    last = [state for state in onward if not onward[state] or state[0] in broken]
    no_button = {key: flags for key, flags in last if links[key] and key not in broken}
    endless = {key for key, _ in onward.keys() - _reach(last, _backward(onward))}
    reached = {key for key, _ in onward}
    for key in scenes:
        if key not in reached:
            yield key, "it cannot be reached from the start"
        elif key in no_button:
            flags = shorten(", ".join(sorted(no_button[key])), 100)
            when = f"with the flags {flags}" if flags else "with no flag set"
            yield key, f"its choices leave no button to a party that comes {when}"
        elif key in endless:
            yield key, "no end can be reached from it"


def _battle_faults(
    document: dict[str, Any], scenes: Mapping[str, Any], links: Mapping[str, list[Link]]
) -> Iterator[tuple[str, str]]:
    party = max(_listed(document.get("heroes"), int), default=6)
    back = _backward({key: [x.to for x in each if x.to] for key, each in links.items()})
    for key, scene in scenes.items():
        if not isinstance(battle := scene.get("battle"), dict):
            continue
        enemies, per_hero = (
            sum(_listed(list(table(battle.get(name)).values()), int))
            for name in ("enemies", "per_hero")
        )
        before = (table(scenes[each].get("effects")) for each in _reach([key], back))
        allies = sum(len(_listed(effects.get("allies"), str)) for effects in before)
        if not (battle.get("enemies") or battle.get("per_hero")):
            yield key, "its battle needs enemies or per_hero"
        elif (most := party + allies + enemies + per_hero * party) > MOST_FIGHTERS:
            yield (
                key,
                (
                    f"its battle can have {most} fighters (heroes {party}, allies {allies}), "
                    f"and may have {MOST_FIGHTERS}"
                ),
            )
