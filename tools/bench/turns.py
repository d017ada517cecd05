"""Comparing costs on a machine whose speed drifts: short turns, and a median of their ratios."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from random import Random
from statistics import median

# It does a fraction of a second's work, and returns what one piece of that cost, in seconds.
Turn = Callable[[], Awaitable[float]]


@dataclass(frozen=True)
class Costs:
    # One for each round.
    seconds: dict[str, list[float]]

    def milliseconds(self, name: str) -> float:
        return median(self.seconds[name]) * 1000

    def ratio(self, name: str, base: str) -> float:
        """Each turn is set against the other's of the same round."""
        pairs = zip(self.seconds[name], self.seconds[base], strict=True)
        return median(own / other for own, other in pairs)


async def take_turns(turns: Mapping[str, Turn], rounds: int) -> Costs:
    """Give each a turn in every round, in a shuffled order, after one that warms it up."""
    for turn in turns.values():
        await turn()
    costs, order = Costs({name: [] for name in turns}), Random(1)
    for _ in range(rounds):
        for name in order.sample(list(turns), len(turns)):
            costs.seconds[name].append(await turns[name]())
    return costs
