"""The names that a file defines, and finding what another part of it means by one."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from bot.formats.episode_file.document import Table, effects_of, scenes_of, table, texts
from bot.formats.likeness import likest
from bot.formats.text import shorten
from rules.names import fold, one_line

# A name may be of any length, and folding a very long one is slow.
_LONGEST_FOLDED = 100
_MOST_GUESSED_AMONG = 2000


def folded(name: str) -> str:
    if len(name) <= _LONGEST_FOLDED:
        return fold(name)
    return name


def quoted(name: str) -> str:
    return f"“{shorten(one_line(name[:_LONGEST_FOLDED]), 50)}”"


class Known:
    """The names of one kind of thing, such as a file's scenes."""

    def __init__(self, what: str, names: Iterable[str]) -> None:
        self.what = what
        self.names = {name: name for name in names}

    def find(self, typed: str) -> str | None:
        """The name as it was defined. One that is spelt exactly so comes first."""
        if typed in self.names:
            return self.names[typed]
        return self._by_fold.get(folded(typed))

    def require(self, typed: str) -> str:
        name = self.find(typed)
        if name is None:
            raise Unknown(self, typed)
        return name

    def nearest(self, typed: str, cutoff: int = 60) -> str | None:
        wanted = fold(typed[:_LONGEST_FOLDED])
        near = likest(wanted, self._guesses, cutoff)
        if not near:
            return None
        return self._by_fold[near[0]]

    def meant_by(self, typed: str) -> str | None:
        """A misspelt name is taken for the nearest, so that one slip does not bring many faults."""
        name = self.find(typed)
        if name is None:
            return self.nearest(typed)
        return name

    def lacks(self, typed: str) -> str:
        """Say that there is no such name, and which may have been meant."""
        sentence = f"there is no {self.what} {quoted(typed)}"
        near = self.nearest(typed)
        if near is None:
            return sentence
        return f"{sentence} (did you mean {quoted(near)}?)"

    @cached_property
    def _by_fold(self) -> dict[str, str]:
        by_fold: dict[str, str] = {}
        for name in self.names:
            by_fold.setdefault(folded(name), name)
        return by_fold

    @cached_property
    def _guesses(self) -> list[str]:
        return list(islice(self._by_fold, _MOST_GUESSED_AMONG))


class Unknown(ValueError):
    """A name that is not defined. Guessing is slow, so it waits until the fault is reported."""

    def __init__(self, known: Known, typed: str, advice: str = "") -> None:
        super().__init__(known.what)
        self.known, self.typed, self.advice = known, typed, advice

    def complaint(self) -> str:
        return ": ".join(filter(None, [self.known.lacks(self.typed), self.advice]))


def nearest(typed: str, names: Iterable[str]) -> str | None:
    return Known("name", names).nearest(typed)


class Names:
    """All that one file defines."""

    def __init__(self, document: Table) -> None:
        scenes = scenes_of(document).values()
        effects = (each for scene in scenes for each in effects_of(scene))
        decks = texts([scene.get("deck") for scene in scenes])
        self.scenes = Known("scene", table(document.get("scenes")))
        self.cast = Known("cast member", table(document.get("cast")))
        self.counters = Known("counter", table(document.get("counters")))
        self.flags = Known("flag", (flag for each in effects for flag in texts(each.get("flags"))))
        self.decks = Known("deck", {folded(deck): deck for deck in reversed(decks)}.values())
