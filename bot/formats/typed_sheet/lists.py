"""Reading a sheet's lines in turn. A label for gear with nothing after it heads a list."""

import re

from bot.formats.labels import HEADINGS, LISTS, THINGS_TOO
from bot.formats.typed_sheet.gear import read_gear
from bot.formats.typed_sheet.pieces import Is, Line, Piece, split_line
from bot.formats.typed_sheet.values import read_values
from rules.names import fold

_STORY_HEADINGS = (
    *("background", "backstory", "story", "history", "bio", "biography"),
    *("appearance", "description", "personality"),
)
_SENTENCE = re.compile(r"(?:he|she|they|i|his|her) .*|(?:[^\s,]+ ){4,}\S+[.!?]", re.IGNORECASE)
_NAMED_VALUE = re.compile(r"[^:]*:(?![\s*_]*[x×+]?[0-9]).*")


def read_lines(texts: list[str]) -> list[Line]:
    """The lines, each with what it states. A list becomes one line with its heading."""
    lines: list[Line] = []
    lists: list[tuple[Line, Piece, list[Line]]] = []
    is_listing = False
    for above, text in zip(["", *texts], texts, strict=False):
        if not text:
            continue
        line = split_line(text)
        line.follows_a_blank = not above
        read_values(line)
        if is_listing and _goes_on(lists[-1][2], line):
            lists[-1][2].append(line)
            continue
        lines.append(line)
        if label := _heading_of(line):
            lists.append((line, label, []))
            is_listing = True
        elif not (line.gear_labels and line.bullet):  # "- Weapon: Spear" may be one of a list
            is_listing = False

    for heading, label, entries in lists:
        if entries:
            things = [entry.without_bullet for entry in entries]
            heading.text += " " + " / ".join(things)
            heading.has_list_below = True
            read_gear(heading, label, "\n".join(things))
    return lines


def _heading_of(line: Line) -> Piece | None:
    """The label whose list may go on below: one with nothing after it, or with a comma last."""
    if line.gear_labels and line.text.endswith(","):
        return line.gear_labels[-1]
    if not line.stated or line.stated[-1].field not in LISTS or line.stated[-1].value is not None:
        return None
    return next(piece for piece in reversed(line.pieces) if piece.field in LISTS)


def _goes_on(entries: list[Line], line: Line) -> bool:
    """Whether a line is the next of a list that has these so far."""
    if _is_a_line_of_its_own(line) or "#" in line.bullet:
        return False
    if entries and line.bullet != entries[0].bullet:
        return False
    if line.bullet:
        return True
    # A blank line ends a list, unless each of its lines has one.
    if entries and line.follows_a_blank and not entries[-1].follows_a_blank:
        return False
    return not _SENTENCE.fullmatch(line.text)


def _is_a_line_of_its_own(line: Line) -> bool:
    """Whether it is a score, a heading, or has a label. "Fire kit 2" and "gold ring" are not."""
    first, second = line.at(0), line.at(1)
    if first.kind is Is.LABEL:
        is_a_thing = fold(first.text) in THINGS_TOO and second.kind is Is.END
        return not (is_a_thing or second.kind in (Is.WORD, Is.LABEL))
    if any(each.value is not None and not each.is_guess for each in line.stated):
        return True
    words = [fold(piece.text) for piece in line.pieces if piece.kind in (Is.WORD, Is.LABEL)]
    is_heading = bool(words) and all(word in HEADINGS or word in _STORY_HEADINGS for word in words)
    has_label = _NAMED_VALUE.fullmatch(line.without_bullet.partition("(")[0])
    return is_heading or has_label is not None
