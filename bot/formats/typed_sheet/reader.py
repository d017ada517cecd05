"""Reading a typed sheet. It is never sure, so it accounts for every piece of every line."""

import re

from bot.formats.labels import HEADINGS, MONEY_LABELS
from bot.formats.parsed_sheet import Doubt, ParsedSheet
from bot.formats.text import paragraphs
from bot.formats.typed_sheet.copied_card import read_copied_card
from bot.formats.typed_sheet.doubts import doubt_about
from bot.formats.typed_sheet.gear import settle_repeats
from bot.formats.typed_sheet.layout import plain_lines
from bot.formats.typed_sheet.lists import read_lines
from bot.formats.typed_sheet.pieces import Is, Line, Stated
from bot.formats.unreadable import Unreadable
from rules.names import fold, one_line
from rules.scores import ABILITIES

_WORD = re.compile(r"[^\s,;|/&·•]+")
_MOST_WORDS = 5000


def read_typed_sheet(text: str, notes: str | None = None, *, is_edit: bool = False) -> ParsedSheet:
    """What the text states, with the lines to check. `notes` is the form's box for them."""
    if (words := len(_WORD.findall(text))) > _MOST_WORDS:
        raise Unreadable(f"That has {words:,} words: cut the sheet down to {_MOST_WORDS:,}.")
    card = read_copied_card(text)
    lines = read_lines(card.lines if card else plain_lines(text))
    settle_repeats(lines)
    given = {each.field for line in lines for each in line.stated if each.value}
    # An edit of a few lines has no name, so a stray word in it is not taken for one.
    if "name" not in given and (given >= set(ABILITIES) or not is_edit):
        _find_name(lines)

    sheet = _stated_by(lines)
    for line in lines:
        sheet.faults = line.faults | sheet.faults
        is_note = _is_a_note(line)
        if is_note:
            sheet.unread.append(line.text[line.at(0).start :].rstrip(" ,;|"))
        else:
            sheet.unread += line.remarks
        if doubt := doubt_about(line, sheet, is_note=is_note):
            sheet.doubts.append(doubt)

    written = [each.value for line in lines for each in line.taken if each.field == "notes"]
    if card and card.notes:
        written.append(card.notes)
        if not card.has_footer:  # they may hold more than notes
            sheet.doubts.append(Doubt(one_line(card.notes), "Goes to the notes."))
    if notes is not None or written:
        sheet.state("notes", "\n".join([paragraphs(notes or ""), *written]).strip())
    return sheet


def _stated_by(lines: list[Line]) -> ParsedSheet:
    sheet = ParsedSheet()
    stated = [each for line in lines for each in line.stated]
    # Guesses come last, so that none overrules what is plainly stated.
    for name, value, is_guess in sorted(stated, key=lambda each: each.is_guess):
        if name in ("notes", "repeat") or (name, value) == ("armour", ()):
            continue
        if value is None:
            sheet.blank.add(name)
        elif isinstance(value, tuple):
            sheet.values[name] = sheet.values.get(name, ()) + value
        elif is_guess:
            sheet.values.setdefault(name, value)
        else:
            sheet.state(name, value)
    if Stated("armour", ()) in stated:
        sheet.values.setdefault("armour", None)

    labels = [label for line in lines for label in line.gear_labels]
    listed_whole = {label.field for label in labels if fold(label.text) not in MONEY_LABELS}
    filled = {name for name in ("weapons", "items") if sheet.values.get(name)}
    sheet.added_to = filled - listed_whole
    if items := sheet.values.get("items"):
        sheet.used_up = {fold(item.name) for item in items if item.count == 0}
        sheet.values["items"] = tuple(item for item in items if item.count != 0)
    return sheet


def _is_a_note(line: Line) -> bool:
    """Whether the whole line is kept in the notes. A heading or a blank label is not."""
    if _has_an_unread_pair(line):
        return True
    return line.is_doubtful and not (line.taken or line.gear_labels)


def _has_an_unread_pair(line: Line) -> bool:
    """Such as "Hair: red", which is worth keeping though the rest of its line was read."""
    return any(
        piece.text == ":"
        and line.at(at + 1).kind is Is.WORD
        and not (line.at(at - 1).is_used or line.at(at + 1).is_used)
        for at, piece in enumerate(line.pieces)
    )


def _find_name(lines: list[Line]) -> None:
    """With no label, it is the words that come first, past any title."""
    found = [(at, span) for at, line in enumerate(lines) if (span := _lone_words(line))]
    if not found:
        return
    scores_begin = next((at for at, line in enumerate(lines) if line.taken), len(lines))
    above = [at for at, _ in found if at <= scores_begin]
    place, (first, stop) = found[0]
    line = lines[place]
    has_number = any(piece.kind is Is.NUMBER for piece in line.pieces[first:stop])
    line.use(0, stop)
    is_guess = len(above) != 1 or has_number
    line.stated.insert(0, Stated("name", line.words(first, stop), is_guess))


def _lone_words(line: Line) -> tuple[int, int] | None:
    """Where the words that open a line begin and end, if they could be a name."""
    first, stop = 0, next((at for at, p in enumerate(line.pieces) if p.is_used), len(line.pieces))
    while first < stop and fold(line.at(first).text) in HEADINGS:
        first += 1
    if first == stop or (line.stated and not line.taken):
        return None
    # In "Character sheet: Eteus" the name follows the title. In "The Grunt" it is no title.
    if first and line.at(first).kind in (Is.COLON, Is.GAP):
        first += 1
    else:
        first = 0
    kinds = [piece.kind for piece in line.pieces[first:stop]]
    is_labelled = any(piece.text in (":", "=", "|") for piece in line.pieces[first:stop])
    is_heading = all(fold(p.text) in HEADINGS for p in line.pieces[first:stop] if p.kind is Is.WORD)
    if is_labelled or (is_heading and Is.QUOTED not in kinds):
        return None
    return first, stop
