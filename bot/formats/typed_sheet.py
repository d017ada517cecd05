"""The typed sheet: a character as people write one down."""

import math
import re
from collections.abc import Iterator

from bot.formats.labels import FLAGS, field_named, label_of
from bot.formats.sheet_line import Statement, labels_in, name_and_scores, plain, statements, undress
from bot.formats.stated import Stated
from bot.formats.text import paragraphs
from rules.character import Character
from rules.scores import MANIAS, PILLARS

# Only the GM's commands change these three; notes have a box of their own.
LOCKED = ("kind", "dead", "retired")
# Several to a line, since a phone shows only a few lines of a form.
_ROWS = (
    *PILLARS.values(),
    MANIAS,
    ("wounds", "madness", "deeds", "pathos_earned"),
    ("blessings", "saved", "curses", "jinxed", "boost"),
    ("berserker", "rage", "growth", "barbarian", "prelude_done"),
)
_HEADING = re.compile(
    r"^[*_ ]*(?:abilities|manias?|pillars|scores|stats)[*_ ]*(?:[:|][*_ |]*|$)", re.IGNORECASE
)


def write_typed_sheet(character: Character, *, whole: bool = False) -> str:
    """Without the notes and, unless `whole`, without what cannot be edited."""
    name = f"Name: {character.name}"
    if statements(name)[0] != [Statement("name", character.name)]:
        name = f'Name: "{character.name}"'

    def shown(field: str) -> str:
        value = getattr(character, field)
        return f"{label_of(field)}: {('yes' if value else 'no') if field in FLAGS else value}"

    rows = (*_ROWS, LOCKED) if whole else _ROWS
    return "\n".join([name, *(", ".join(map(shown, row)) for row in rows)])


def read_typed_sheet(text: str, notes: str | None = None, *, find_name: bool = True) -> Stated:
    stated = Stated()
    lines = [(line, *statements(line)) for line in _lines(text)]
    stated.unread = [line for line, found, _ in lines if not found]
    said = [(statement, line) for line, found, _ in lines for statement in found]
    for statement, _ in said:
        if statement.field != "notes" and not statement.is_term:
            _take(stated, statement)
    if find_name and "name" not in stated.values and stated.unread:
        name, scores = name_and_scores(stated.unread.pop(0))
        for statement in (Statement("name", name), *scores):
            _take(stated, statement)
    for statement, line in said:
        if statement.is_term:
            _take_term(stated, statement, line)
    # A remark is not kept, unless it looks like something that would otherwise be lost.
    stated.unread += [
        line
        for line, found, remark in lines
        if found and any(field not in stated.values for field in labels_in(remark))
    ]
    written = [str(each.value) for each, _ in said if each.field == "notes" and each.value]
    if notes is not None or written:
        stated.state("notes", "\n".join([paragraphs(notes or ""), *written]).strip())
    return stated


def _take(stated: Stated, statement: Statement) -> None:
    if statement.fault:
        stated.fault(statement.field, statement.fault)
    elif statement.value is None:
        stated.blank.add(statement.field)
    else:
        stated.state(statement.field, statement.value)


def _take_term(stated: Stated, term: Statement, line: str) -> None:
    """A term of a sum never overrules the score itself; one that disagrees is pointed out."""
    value = stated.values.setdefault(term.field, term.value)
    counts_as = math.ceil(value / 10) if term.field == "deeds" else value
    if term.value not in (value, counts_as):
        stated.unread.append(line)


def _lines(text: str) -> Iterator[str]:
    rows = [row for row in text.splitlines() if re.search(r"[^\W_]", row) and row[:3] != "```"]
    while rows:
        row = rows.pop(0)
        labels = _cells(row)
        # A spreadsheet's row of labels, over a row of values.
        if rows and sum(map(bool, map(field_named, labels))) > 2 and not re.search(r"\d", row):
            values = _cells(rows[0])
            if len(values) == len(labels):
                rows[:1] = [f"{a}: {b}" for a, b in zip(labels, values, strict=True) if a or b]
                continue
        if line := _HEADING.sub("", undress(row)):
            yield line


def _cells(row: str) -> list[str]:
    return [plain(cell).strip('"') for cell in re.split("\t" if "\t" in row else "[,;|]", row)]
