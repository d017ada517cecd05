"""Reading a typed sheet. It is never sure, so it accounts for every piece of every line."""

import re

from bot.formats.gear import NO_GEAR
from bot.formats.gear_words import NAMED_GEAR
from bot.formats.labels import HEADINGS, label_of
from bot.formats.parsed_sheet import Doubt, ParsedSheet
from bot.formats.text import fold, one_line, paragraphs
from bot.formats.typed_sheet.copied_card import read_copied_card
from bot.formats.typed_sheet.layout import plain_lines
from bot.formats.typed_sheet.pieces import Is, Line, Stated, split_line
from bot.formats.typed_sheet.values import read_gear_or_fault, read_values
from bot.formats.typed_sheet.writer import write_value
from rules.gear import ARMOURS, WEAPONS
from rules.scores import ABILITIES

_HOUSE = {fold(name) for name in (*WEAPONS, *ARMOURS)}


def read_typed_sheet(text: str, notes: str | None = None, *, is_edit: bool = False) -> ParsedSheet:
    card = read_copied_card(text)
    lines = [split_line(each) for each in (card.lines if card else plain_lines(text)) if each]
    _read_all(lines)
    given = {each.field for line in lines for each in line.stated if each.value}
    # An edit of a few lines has no name, so a stray word in it is not taken for one.
    if "name" not in given and (given >= set(ABILITIES) or not is_edit):
        _find_name(lines)
    sheet = ParsedSheet()
    stated = [each for line in lines for each in line.stated]
    written = [each.value for each in stated if each.field == "notes" and each.value is not None]
    # A guess never overrules what is plainly stated. Lists keep their order.
    for each in sorted(
        stated, key=lambda each: each.is_guess and not isinstance(each.value, tuple)
    ):
        _state(sheet, each)
    for line in lines:
        sheet.faults = line.faults | sheet.faults
        is_note = _has_an_unread_pair(line) or not (_taken(line) or _says_nothing(line))
        if is_note:
            sheet.unread.append(line.text[line.at(0).start :].rstrip(" ,;|"))
        if line.is_doubtful:
            sheet.doubts.append(_doubt(sheet, line, is_note=is_note))
    if card and card.notes:
        written.append(card.notes)
        if not card.has_footer and re.search(r"\d", card.notes):  # they may hold more than notes
            sheet.doubts.append(Doubt(one_line(card.notes), "Read as the notes."))
    if notes is not None or written:
        sheet.state("notes", "\n".join([paragraphs(notes or ""), *written]).strip())
    return sheet


def _read_all(lines: list[Line]) -> None:
    """A label of gear with nothing after it heads a list, which goes on while its items do."""
    listing = ""
    for line in lines:
        has_label = any(piece.kind is Is.LABEL for piece in line.pieces[:2])
        is_gear = listing != "skills" and fold(line.at(0).text) in _HOUSE
        if listing and (line.has_bullet or is_gear) and not has_label:
            read_gear_or_fault(line, listing, 0, len(line.pieces), plural=True)
            continue
        read_values(line)
        name, value, _ = line.stated[-1] if line.stated else ("", None, False)
        listing = name if value is None and name in NAMED_GEAR else ""


def _state(sheet: ParsedSheet, stated: Stated) -> None:
    name, value, is_guess = stated
    if name == "notes":
        return
    if value is None:
        sheet.blank.add(name)
    elif name == "armour" and value == ():
        sheet.state(name, None)
    elif isinstance(value, tuple):
        sheet.values[name] = sheet.values.get(name, ()) + value
    elif is_guess:
        sheet.values.setdefault(name, value)
    else:
        sheet.state(name, value)


def _taken(line: Line) -> list[Stated]:
    return [each for each in line.stated if each.value is not None]


def _has_an_unread_pair(line: Line) -> bool:
    """Such as "Hair: red", which is worth keeping though the rest of its line was read."""
    return any(
        piece.text == ":"
        and line.at(at + 1).kind is Is.WORD
        and not (line.at(at - 1).is_used or line.at(at + 1).is_used)
        for at, piece in enumerate(line.pieces)
    )


def _says_nothing(line: Line) -> bool:
    """Whether it is only a heading, or a label that was left blank."""
    return not line.is_doubtful and all(
        piece.is_used or fold(piece.text) in HEADINGS
        for piece in line.pieces
        if piece.kind in (Is.WORD, Is.QUOTED)
    )


def _find_name(lines: list[Line]) -> None:
    """With no label, it is the words that come first, past any title."""
    found = [(line, span) for line in lines if (span := _lone_words(line))]
    if not found:
        return
    scores_begin = next((at for at, line in enumerate(lines) if _taken(line)), len(lines))
    above = [line for line, _ in found if any(line is each for each in lines[: scores_begin + 1])]
    line, (first, stop) = found[0]
    has_number = any(piece.kind is Is.NUMBER for piece in line.pieces[first:stop])
    line.use(0, stop)
    line.stated.insert(0, Stated("name", line.words(first, stop), len(above) != 1 or has_number))


def _lone_words(line: Line) -> tuple[int, int] | None:
    first, stop = 0, next((at for at, p in enumerate(line.pieces) if p.is_used), len(line.pieces))
    while first < stop and fold(line.at(first).text) in HEADINGS:
        first += 1
    if first == stop or (line.stated and not _taken(line)):
        return None
    # In "Character sheet: Eteus" the name follows the title. In "The Grunt" it is no title.
    first = first + 1 if first and line.at(first).kind in (Is.COLON, Is.GAP) else 0
    kinds = [piece.kind for piece in line.pieces[first:stop]]
    is_labelled = any(piece.text in (":", "=", "|") for piece in line.pieces[first:stop])
    is_heading = all(fold(p.text) in HEADINGS for p in line.pieces[first:stop] if p.kind is Is.WORD)
    if is_labelled or (is_heading and Is.QUOTED not in kinds):
        return None
    return first, stop


def _doubt(sheet: ParsedSheet, line: Line, *, is_note: bool) -> Doubt:
    kept = (s for s in _taken(line) if s.field in NO_GEAR or sheet.values.get(s.field) == s.value)
    taken = ", ".join(write_value(s.field, s.value) for s in kept if s.value != ())
    reading = f"Read as {taken}." if taken else "Sets no score."
    if is_note or any(each.field == "notes" for each in line.stated):
        reading += " Goes to the notes, if it fits."
    for piece in line.misspelt[:3]:
        reading += f" By “{piece.text}”, did you mean {label_of(piece.field)}?"
    return Doubt(line.text, reading)
