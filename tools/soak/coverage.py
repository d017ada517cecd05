"""Which commands and controls have been played. Play leans toward those that have not."""

from collections import Counter
from collections.abc import Iterable

from tools.soak.moves import Move


class Coverage:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = set(names)
        self.reached: Counter[str] = Counter()
        # Answered, and not with a refusal.
        self.played: Counter[str] = Counter()

    def note(self, moves: Iterable[Move]) -> None:
        for move in moves:
            if move.is_answered and not move.is_typing:
                self.reached[move.name] += 1
                self.played[move.name] += not move.is_refused

    def novelty(self, name: str) -> float:
        """From 1 up. What is only ever refused loses its charm too, but slowly."""
        return 1 + 30 / (1 + 3 * self.played[name] + self.reached[name] / 5)

    def never_reached(self) -> list[str]:
        return [name for name in sorted(self.names) if not self.reached[name]]

    def always_refused(self) -> list[str]:
        return [name for name in sorted(self.names) if self.reached[name] and not self.played[name]]
