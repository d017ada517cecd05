"""Luck: the faces rolled, beside what fair dice would give."""

from collections import Counter

from bot.cards.core.card import Card
from bot.cards.core.words import counted, dotted, name_of
from bot.play.journal.luck import Luck

# Sides -> faces to a bar, and the chi-squared that fair dice pass 1 time in 20 and 1 in 100.
_CHARTS = {6: (1, 11.070, 15.086), 20: (4, 9.488, 13.277)}
# The test is unsound with fewer expected rolls to a bar than this.
_ENOUGH = 5
_WIDTH = 12


def luck_card(luck: Luck) -> Card:
    lines = [line for sides, faces in luck.faces.items() for line in _chart(sides, faces)]
    title = "Luck"
    if luck.sheet:
        title = dotted(title, name_of(luck.sheet))
    return Card(
        title,
        lines[:-1],
        f"From the latest {counted(luck.entries, 'entry', 'entries')}, with secret rolls "
        "left out. Low is good.",
        private=True,
    )


def _chart(sides: int, faces: Counter[int]) -> list[str]:
    """A bar chart of one kind of die, and how far it strays from a fair one."""
    step, unusual, rare = _CHARTS[sides]
    total = faces.total()
    if not total:
        return [f"**d{sides}** · none rolled yet", ""]
    bars = {}
    for low in range(1, sides + 1, step):
        label = str(low)
        if step > 1:
            label += f"-{low + step - 1}"
        bars[label] = sum(faces[face] for face in range(low, low + step))
    fair = total / len(bars)
    tallest = max(bars.values())
    rows = [
        f"{label:>5} {'█' * round(count * _WIDTH / tallest):<{_WIDTH}} {count:g}"
        for label, count in (*bars.items(), ("fair", round(fair, 1)))
    ]
    chi_squared = sum((count - fair) ** 2 / fair for count in bars.values())
    if fair < _ENOUGH:
        verdict = f"Too few to judge: it takes {_ENOUGH * len(bars)}."
    elif chi_squared > rare:
        verdict = "Very unusual: under 1 time in 100 do fair dice stray this far."
    elif chi_squared > unusual:
        verdict = "Unusual: under 1 time in 20 do fair dice stray this far."
    else:
        verdict = "Nothing unusual: fair dice often stray this far."
    return [f"**d{sides}** · {total:,} rolled", "\n".join(["```", *rows, "```"]), verdict, ""]
