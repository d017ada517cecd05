"""Tables, spreadsheets and code fences, laid out as plain lines of labels and values."""

import csv
import io
import re
from itertools import pairwise, zip_longest

from bot.formats.labels import TYPED_LABELS, field_named
from bot.formats.typed_sheet.pieces import quoted
from rules.names import one_line
from rules.scores import ABILITIES

_FENCE = re.compile(
    r"```(?:(?:md|markdown|text|txt|yaml|yml|ini|csv|css|fix)[ \t]*$)?", re.MULTILINE
)
_LIST_NUMBER = re.compile(r"^ *([0-9]{1,2})[.)] ", re.MULTILINE)
_RULE = re.compile(r"[-=_*~#|:+\s]*")
_LONE_NUMBER = re.compile(r"[\W_]*[0-9]+(?:/[0-9]+)?[\W_]*")
_LITERAL = ("name", "people", "notes")
# A table has at least this many labels in a row or in a column.
_LEAST_LABELS = 3


def plain_lines(text: str) -> list[str]:
    """Each label is on one line with its value. A blank line or a rule comes out as ""."""
    text = _FENCE.sub("", "\n".join(text.replace("\0", "").splitlines()))
    counting = [0, *map(int, _LIST_NUMBER.findall(text))]
    if len(counting) > 2 and all(after <= before + 1 for before, after in pairwise(counting)):
        text = _LIST_NUMBER.sub("- ", text)
    rows = _table(text)
    if rows:
        lines = _from_table(rows)
    else:
        lines = text.replace("\t", " | ").split("\n")
    joined = [""]
    last = 0  # the place of the last line that is not blank
    for line in map(one_line, lines):
        if _RULE.fullmatch(line):
            joined.append("")
        elif both := _with_numbers(joined[last], line):
            joined[last] = both
        else:
            last = len(joined)
            joined.append(line)
    return joined


def _with_numbers(above: str, line: str) -> str | None:
    """One line of both, if the upper has only labels and the lower has their numbers."""
    if _field_of(above) and _LONE_NUMBER.fullmatch(line):
        return f"{above} {line}"
    labels, numbers = above.split(), line.split()
    if len(labels) != len(numbers) or not all(map(str.isdecimal, numbers)):
        return None
    if not all(map(_field_of, labels)):
        return None
    return ", ".join(map(" ".join, zip(labels, numbers, strict=True)))


def _field_of(cell: str) -> str | None:
    """Of a cell that holds only a label. A weapon's may be numbered."""
    label = re.sub(r"(?i)^(weapon)\s*[0-9]$", r"\1", one_line(cell).strip(" *_`:.=#-"))
    if len(label) < 30:
        return field_named(label, TYPED_LABELS)
    return None


def _is_header(row: list[str]) -> bool:
    has_number = any(cell.strip().isdecimal() for cell in row)
    return not has_number and sum(_field_of(cell) in ABILITIES for cell in row) >= _LEAST_LABELS


def _table(text: str) -> list[list[str]]:
    """The rows, if the abilities head the columns or the rows of a table, and else none."""
    for mark in "\t|;,":
        if mark not in text:
            continue
        rows = list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True))
        filled = ([cell for cell in row if cell.strip()] for row in rows)
        labelled = sum(len(row) > 1 and _field_of(row[0]) in ABILITIES for row in filled)
        if labelled >= _LEAST_LABELS or any(map(_is_header, rows)):
            return [row for row in rows if not _RULE.fullmatch("".join(row))]
    return []


def _from_table(rows: list[list[str]]) -> list[str]:
    """A line for each row, or for each column under a row of labels."""
    lines: list[str] = []
    rest = iter(rows)
    for row in rest:
        if _is_header(row):
            for label, value in zip_longest(row, next(rest, []), fillvalue=""):
                lines += _lines_of([label, value])
        else:
            lines += _lines_of(row)
    return lines


def _lines_of(row: list[str]) -> list[str]:
    cells = [cell.strip() for cell in row if cell.strip()]
    name = _field_of(cells[0]) if cells else None
    if name is None:
        return " | ".join(cells).split("\n")
    label, *values = cells
    if name == "notes":
        return [f"Notes: {quoted(each)}" for each in " ".join(values).split("\n")]
    if name in _LITERAL and values and not values[0].startswith("*"):
        values[0] = quoted(values[0])
    return [f"{label.strip(':.=')}: {' | '.join(values)}"]
