"""The typed sheet: a character as people write one down."""

from bot.formats.gear import NO_GEAR
from bot.formats.gear_lines import describe_gear, read_gear_line, split_at_gear, write_gear_lines
from bot.formats.labels import FLAGS, HERO_ONLY, label_of
from bot.formats.parsed_sheet import Doubt, ParsedSheet
from bot.formats.sheet_card import read_copied_card
from bot.formats.sheet_line import Item, Line, has_score_and_number, read_line
from bot.formats.sheet_rows import sheet_lines
from bot.formats.sheet_tokens import first_word, strip_bullet, tokenise
from bot.formats.text import one_line, paragraphs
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


def write_typed_sheet(character: Character, *, whole: bool = False) -> str:
    """Without the notes and, unless `whole`, without what cannot be edited."""
    name = f"Name: {character.name}"
    if _read_name(character.name) != Line(character.name, [Item("name", character.name)]):
        name = f'Name: "{character.name}"'
    hidden = HERO_ONLY if character.is_foe else ()
    rows = (
        ", ".join(_write(field, getattr(character, field)) for field in row if field not in hidden)
        for row in ((*_ROWS, LOCKED) if whole else _ROWS)
    )
    return "\n".join([name, *rows, *write_gear_lines(character)])


def _write(field: str, value: object) -> str:
    if field in NO_GEAR:
        return f"{label_of(field)}: {describe_gear(value)}"
    return f"{label_of(field)}: {('yes' if value else 'no') if field in FLAGS else value}"


def read_typed_sheet(text: str, notes: str | None = None, *, find_name: bool = True) -> ParsedSheet:
    card = read_copied_card(text)
    texts = card.lines if card else sheet_lines(text)
    lines = [line for each in texts if not each.startswith("```") for line in _read_all(each)]
    if card and card.notes:
        in_doubt = not card.has_footer and has_score_and_number(card.notes)
        lines.append(Line(one_line(card.notes), [Item("notes", card.notes)], doubtful=in_doubt))
    if find_name and not any(i.field == "name" and i.value for line in lines for i in line.items):
        _name_from_first_note(lines)

    sheet = ParsedSheet(text=text)
    items = [(item, line) for line in lines for item in line.items if item.field != "notes"]
    for item, line in sorted(items, key=lambda pair: pair[0].weak):
        if item.field in NO_GEAR:
            _state_gear(sheet, item)
        elif item.fault:
            sheet.fault(item.field, item.fault)
        elif item.value is None:
            sheet.blank.add(item.field)
        elif not item.weak:
            sheet.state(item.field, item.value)
        elif sheet.values.setdefault(item.field, item.value) != item.value:
            item.value, line.doubtful = None, True
    sheet.unread = [strip_bullet(line.text).rstrip(" ,;|") for line in lines if line.is_note]
    sheet.doubts = [_doubt(line) for line in lines if line.doubtful]
    written = [str(i.value) for line in lines for i in line.items if i.field == "notes" and i.value]
    if notes is not None or written:
        sheet.state("notes", "\n".join([paragraphs(notes or ""), *written]).strip())
    return sheet


def _state_gear(sheet: ParsedSheet, item: Item) -> None:
    if item.fault:
        sheet.faults.setdefault(item.field, item.fault)
    elif isinstance(item.value, tuple):  # Weapons and skills may take several lines.
        sheet.values[item.field] = sheet.values.get(item.field, ()) + item.value
    else:
        sheet.state(item.field, item.value)


def _doubt(line: Line) -> Doubt:
    items = [item for item in line.items if item.value is not None]
    taken = [_write(item.field, item.value) for item in items if item.field != "notes"]
    return Doubt(line.text, taken, in_notes=line.is_note or len(taken) < len(items))


def _read_all(typed: str) -> list[Line]:
    text = one_line(typed.replace("\t", " | "))
    first = first_word(text)
    if first and first.field == "notes":
        return [_read(typed)]
    pieces = filter(str.strip, split_at_gear(text))
    return [read_gear_line(piece) or _read(piece) for piece in pieces]


def _read(typed: str) -> Line:
    text = one_line(typed.replace("\t", " | "))
    first = first_word(text)
    if first is None or first.field not in ("name", "notes"):
        return read_line(text)
    if first.field == "name":
        line = _read_name(_after_label(text[first.end :]))
        line.text = text
        return line
    # A spreadsheet's cell may hold several lines.
    note = _after_label(paragraphs(typed).split(first.text, 1)[-1])
    return Line(text, [Item("notes", note or None)], doubtful=has_score_and_number(note))


def _after_label(rest: str) -> str:
    rest = rest.lstrip('*_`"').lstrip()
    return rest[1:].lstrip("*_`").strip() if rest.startswith(tuple(":=,;|–—-")) else rest


def _read_name(text: str) -> Line:
    """Split "Eteus, Str 4, Sta 4". A name in quotation marks is taken as it is."""
    if len(text) > 1 and text[0] == text[-1] == '"':
        return Line(text, [Item("name", one_line(text[1:-1]) or None)])
    tokens = tokenise(text)
    line, name = Line(text, doubtful=has_score_and_number(text)), text
    starts = [n for n in range(1, len(tokens)) if tokens[n].kind in ("label", "number")]
    for n in starts[:3]:
        scores = read_line(text[tokens[n].start :])
        found = sum(1 for item in scores.items if item.value is not None or item.fault)
        is_set_apart = tokens[n - 1].kind in ("separator", "colon", "open")
        if (found and is_set_apart) or (found > 1 and tokens[n].kind == "label"):
            line, name = scores, text[: tokens[n].start].rstrip(" :([·•-–—/")
            line.doubtful |= has_score_and_number(name)
            break
    line.text, name = text, name.strip(" *_`|,;")
    line.items.insert(0, Item("name", name or None))
    # "Player: Ann" is probably no name.
    line.doubtful |= any(mark in name for mark in ":=|;")
    return line


def _name_from_first_note(lines: list[Line]) -> None:
    for place, line in enumerate(lines):
        if line.is_note and not line.items:
            label, colon, name = strip_bullet(line.text).partition(":")
            is_labelled = colon and label.strip("*_ ").lower() in ("character", "hero")
            lines[place] = _read_name(strip_bullet(name if is_labelled else line.text))
            return
