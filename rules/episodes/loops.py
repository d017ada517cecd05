"""Finding the scenes that lead back to each other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

T = TypeVar("T")


def loops_among(steps: Iterable[tuple[str, str]]) -> list[list[str]]:
    """The groups in which each scene leads to every other, by Kosaraju's two searches."""
    onward: dict[str, list[str]] = defaultdict(list)
    back: dict[str, list[str]] = defaultdict(list)
    for start, end in steps:
        onward[start].append(end)
        back[end].append(start)

    seen: set[str] = set()
    finished = [key for start in list(onward) for key in deepest_first(start, onward, seen)]
    seen = set()
    groups = [list(deepest_first(start, back, seen)) for start in reversed(finished)]
    # A scene alone is a loop only if it leads to itself.
    return [group for group in groups if len(group) > 1 or (group and group[0] in back[group[0]])]


def deepest_first(start: T, ways: Mapping[T, list[T]], seen: set[T]) -> Iterator[T]:
    """Each unseen scene that `start` leads to, after all that lie beyond it."""
    if start in seen:
        return
    seen.add(start)
    # Not recursive, since a story can be deeper than Python's stack.
    path = [(start, iter(ways.get(start, ())))]
    while path:
        key, untried = path[-1]
        following = next((each for each in untried if each not in seen), None)
        if following is None:
            path.pop()
            yield key
        else:
            seen.add(following)
            path.append((following, iter(ways.get(following, ()))))
