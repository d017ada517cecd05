"""A spreadsheet's rows and columns, as the lines of a typed sheet."""

import csv
import io
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from bot.formats.labels import GEAR_LABELS, field_named
from bot.formats.sheet_line import has_score_and_number
from bot.formats.sheet_tokens import has_digit
from bot.formats.text import fold, one_line

Row = list[str]


def sheet_lines(text: str) -> Iterator[str]:
    tables = {delimiter: _split(text, delimiter) for delimiter in "\t;,|"}
    counts = {key: sum(map(_label_count, rows)) for key, rows in tables.items()}
    delimiter = max(counts, key=counts.__getitem__)
    if counts[delimiter] < 3:
        yield from text.splitlines()
        return
    for row in _pair_with_headers(tables[delimiter]):
        label, value, *rest = [*(row if row[0] else row[1:]), "", ""]
        if _field(label) == "name" and value:
            yield f'Name: "{one_line(value)}"'
            if has_score_and_number(more := " | ".join(filter(None, rest))):
                yield more
        elif (gear := fold(label).strip('*_`":. ')) in GEAR_LABELS:
            yield one_line(f"{gear}: " + ", ".join(filter(None, [value, *rest])))
        elif _field(label) == "notes":
            yield "Notes: " + ", ".join(filter(None, [value, *rest]))
        else:
            yield from f"{delimiter} ".join(row).splitlines()


def _split(text: str, delimiter: str) -> list[Row]:
    def rows(quoting: bool) -> list[Row]:
        lines = io.StringIO(text, newline=None)
        quote = '"' if quoting else None
        reader = csv.reader(lines, delimiter=delimiter, quotechar=quote, strict=True)
        return [[cell.strip() for cell in row] for row in reader if "".join(row).strip("-: \t")]

    try:
        return rows(quoting=True)
    except csv.Error:  # A stray quotation mark is only text.
        return rows(quoting=False)


def _pair_with_headers(rows: list[Row]) -> Iterator[Row]:
    """Turn a row of labels over a row of values into a row for each label."""
    header: Row = []
    for row, below in pairwise([*rows, Row()]):
        if _label_count(row) > 1 and not has_digit("".join(row)) and _is_values(below):
            header = row
        elif header and _is_values(row):
            unnamed = "name" not in map(_field, header)
            for label, value in zip_longest(header[: len(row)], row, fillvalue=""):
                if unnamed and value and label.lower() in ("", "hero", "character"):
                    yield [value] if value.isdecimal() else ["Name", value]
                    unnamed = value.isdecimal()
                elif value:
                    yield [label, value] if _field(label) else [f"{label}: {value}".lstrip(": ")]
        else:
            header = []
            yield row


def _is_values(row: Row) -> bool:
    numbers = sum(cell.strip("*").replace(".", "").isdecimal() for cell in row)
    return numbers > _label_count(row)


def _label_count(row: Row) -> int:
    # "Name: Kit, Wit" is a typed line, whatever commas it has.
    is_row = len(row) > 1 and ": " not in row[0]
    return sum(1 for cell in row if _field(cell)) if is_row else 0


def _field(cell: str) -> str | None:
    return field_named(cell.strip('*_`": '))
