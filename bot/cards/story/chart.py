"""The measures of a hero's chart: Pathos and madness, from the first session to the last."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.play.story.fallen import Life
from bot.play.story.sessions import Session, Span
from rules.character import DOOM

# The plot, in the units of the template's viewBox.
WIDTH, HEIGHT = 300, 84
_MOST_TICKS = 10


class Chart(NamedTuple):
    # SVG paths. That of madness is closed, to be filled.
    pathos: str
    madness: str
    # Each is a place on its axis, and a label.
    levels: list[tuple[float, int]]
    sessions: list[tuple[float, int]]
    # Where the line ends, if the hero died.
    death: tuple[float, float] | None
    summary: str


def chart_of(life: Life, sessions: Sequence[Session], whole: Span) -> Chart | None:
    """Two stepped lines across the campaign. A hero with no history has no chart."""
    if not life.progress:
        return None
    first, last = life.progress[0], life.progress[-1]
    highest = max(DOOM, *(each.pathos for each in life.progress))
    # At most three levels above 0, each a multiple of 5.
    spacing = math.ceil(highest / 15) * 5
    top = math.ceil(highest / spacing) * spacing

    def x(number: int) -> float:
        return round(WIDTH * max(0, number - whole.first) / max(1, whole.last - whole.first))

    def y(value: int) -> float:
        return round(HEIGHT * (1 - value / top), 1)

    def steps(points: dict[float, int]) -> str:
        """A path that runs level, and steps up or down wherever the value moves."""
        path, was = "", None
        for across, value in points.items():
            if value != was:
                path += f"H{across}V{y(value)}"
            was = value
        return f"{path}H{end}"

    start = x(first.number)
    end: float = WIDTH
    death = None
    if life.death:
        end = x(life.death.number)
        death = (end, y(last.pathos))
    pathos = steps({x(step.number): step.pathos for step in life.progress})
    madness = steps({x(step.number): step.madness for step in life.progress})
    every = math.ceil(len(sessions) / _MOST_TICKS) or 1
    return Chart(
        f"M{start} {y(first.pathos)}{pathos}",
        f"M{start} {HEIGHT}{madness}V{HEIGHT}Z",
        [(y(level), level) for level in range(0, top + 1, spacing)],
        [(x(each.span.first), each.number) for each in sessions[::every]],
        death,
        f"Pathos from {first.pathos} to {last.pathos}; "
        f"madness from {first.madness} to {last.madness}.",
    )
