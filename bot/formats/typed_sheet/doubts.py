"""Check these: which lines the preview lists, and what it says of each."""

from typing import Any

from bot.formats.gear import NO_GEAR
from bot.formats.labels import label_of
from bot.formats.parsed_sheet import Doubt, ParsedSheet
from bot.formats.text import shorten
from bot.formats.typed_sheet.pieces import Line
from bot.formats.typed_sheet.writer import write_lines, write_value
from rules.names import fold

_TO_THE_NOTES = "Goes to the notes, if it fits."
_MOST_HINTS = 3


def doubt_about(line: Line, sheet: ParsedSheet, *, is_note: bool) -> Doubt | None:
    """None if the line is plain: all its words were used, and any gear is as the bot writes it."""
    if line.gear_labels:
        return _about_gear(line, is_note=is_note)
    is_note = is_note or any(each.field == "notes" for each in line.taken)
    if is_note or line.is_doubtful:
        return _about_scores(line, sheet, is_note=is_note)
    return None


def _about_gear(line: Line, *, is_note: bool) -> Doubt | None:
    values: dict[str, Any] = {}
    for name, value, _ in line.taken:
        if isinstance(value, tuple) and isinstance(values.get(name), tuple):
            values[name] += value
        elif name != "repeat":
            values[name] = value
    in_order = sorted(values, key=lambda name: name != "weapons")
    written = [text for name in in_order for text in write_lines(name, values[name])]
    if (
        not line.has_list_below
        and len(written) == 1
        and _bare(written[0]) == _bare(line.without_bullet)
    ):
        return None

    reading = []
    if written:
        reading += ["Read as:", *written]
    if repeats := [each.value for each in line.taken if each.field == "repeat"]:
        reading.append(f"On the sheet already: {', '.join(repeats)}.")
    reading += _how_to_arm(line, values)
    if is_note:
        reading.append(_TO_THE_NOTES)
    elif line.remarks:
        reading.append(f"To the notes, if it fits: {'; '.join(line.remarks)}")
    return Doubt(line.text, "\n".join(reading) or "Sets nothing.")


def _bare(text: str) -> str:
    return fold(text).replace(" ", "")


def _how_to_arm(line: Line, values: dict[str, Any]) -> list[str]:
    """For what was listed as a weapon or armour, and is kept as an item for want of a number."""
    under = {label.field for label in line.gear_labels}
    uncounted = [item.name for item in values.get("items", ()) if item.count == 1]
    if uncounted and under == {"weapons"}:
        return [f"To fight with one, give its damage, as in “Weapon: {uncounted[0]} 1”."]
    if uncounted and under == {"armour"}:
        return [f"To wear one, give its protection, as in “{uncounted[0]} 1”."]
    return []


def _about_scores(line: Line, sheet: ParsedSheet, *, is_note: bool) -> Doubt:
    kept = [
        write_value(name, value)
        for name, value, _ in line.taken
        if name != "notes" and (name in NO_GEAR or sheet.values.get(name) == value)
    ]
    reading = []
    if kept:
        reading.append(f"Read as {', '.join(kept)}.")
    else:
        reading.append("Sets no score.")
    if is_note:
        reading.append(_TO_THE_NOTES)
    elif kept and line.unused_words:
        reading.append(f"Left out: {shorten(' '.join(line.unused_words), 60)}.")
    reading += [
        f"By “{piece.text}”, did you mean {label_of(piece.field)}?"
        for piece in line.misspelt[:_MOST_HINTS]
    ]
    return Doubt(line.text, " ".join(reading))
