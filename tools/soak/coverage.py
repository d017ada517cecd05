"""Which commands and controls have been played. Play leans toward those that have not."""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

from bot.store.kinds import EntryKind
from tools.soak.moves import Move
from tools.soak.people import GMS, Person


class Coverage:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = set(names)
        self.reached: Counter[str] = Counter()
        # Answered, and not with a refusal.
        self.played: Counter[str] = Counter()
        # The kinds of entry that have been in the journal.
        self.kinds: set[str] = set()
        self._mean = 0.0
        # The same two counts, by name and by whether a GM tried it.
        self._tried: Counter[tuple[str, bool]] = Counter()
        self._let: Counter[tuple[str, bool]] = Counter()

    def note(self, moves: Iterable[Move]) -> None:
        for move in moves:
            if move.is_answered and not move.is_typing:
                self.reached[move.name] += 1
                self.played[move.name] += not move.is_refused
                self._tried[move.name, move.person in GMS] += 1
                self._let[move.name, move.person in GMS] += not move.is_refused
        self._mean = self.played.total() / len(self.names)

    def need(self, name: str, person: Person) -> float:
        """1 for what is played as often as most. Less, if the likes of them are refused it."""
        rarity = (self._mean + 1) / (self.played[name] + 0.2)
        like = name, person in GMS
        welcome = (self._let[like] + 3) / (self._tried[like] + 3)
        return min(rarity, 20) * welcome

    def is_whole(self) -> bool:
        """Whether every command and control has been played, and not only refused."""
        return all(self.played[name] for name in self.names)

    def never_reached(self) -> list[str]:
        return [name for name in sorted(self.names) if not self.reached[name]]

    def never_recorded(self) -> list[str]:
        return sorted(set(get_args(EntryKind)) - self.kinds)

    def always_refused(self) -> list[str]:
        return [name for name in sorted(self.names) if self.reached[name] and not self.played[name]]
