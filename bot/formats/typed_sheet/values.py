"""Pairing each label in a line with its value."""

from collections.abc import Mapping

from bot.formats.labels import ANSWERS, FLAGS, LISTS, MONEY_LABELS, label_of
from bot.formats.typed_sheet.gear import read_gear
from bot.formats.typed_sheet.pieces import EVERYDAY, Is, Line, Piece, Stated
from rules.character import BOUNDS
from rules.names import fold
from rules.scores import ABILITIES, PILLARS

_TEXTS = ("name", "people", "notes", *LISTS)
# How far a label's value is looked for.
_REACH = 14


def read_values(line: Line) -> None:
    """Have the line state each value in it. Each step returns the place to go on from."""
    place = 0
    while place < len(line.pieces):
        piece = line.at(place)
        if piece.kind is Is.NUMBER and _is_counted(line.at(place + 1)):
            place = _number_first(line, place)
        elif piece.kind is not Is.LABEL:
            place += 1
        elif piece.field in _TEXTS:
            place = _text(line, place)
        elif piece.field in FLAGS or piece.field == "kind":
            place = _answer(line, place)
        else:
            place = _label_first(line, place)


def _is_counted(piece: Piece) -> bool:
    """Whether it is the label of a field that holds a number."""
    return piece.kind is Is.LABEL and piece.field not in (*_TEXTS, *FLAGS, "kind")


def _owns_a_number(line: Line, label: int) -> bool:
    """Whether a label has the number after it. In "4 Str 3 Sta", Str has the one before."""
    if line.at(label + 1).kind is Is.COLON:
        return True
    for place in range(label + 1, label + 4 * _REACH, 2):
        if line.at(place).kind is not Is.NUMBER:
            return False
        if not _is_counted(line.at(place + 1)) or line.at(place + 2).kind is Is.COLON:
            return True
    return True


def _number_first(line: Line, place: int) -> int:
    """Read such as "3 wounds"."""
    label = line.at(place + 1)
    if _owns_a_number(line, place + 1):
        return place + 1
    is_plain = line.begins_a_clause(place) and line.at(place + 2).kind is not Is.WORD
    if is_plain or label.field in ABILITIES:
        _state_number(line, label, line.at(place), is_guess=not is_plain)
    return place + 2


def _label_first(line: Line, place: int) -> int:
    """Read such as "Wounds: 3" or "HP 7/12"."""
    label = line.at(place)
    if not (line.begins_a_clause(place) or label.field in ABILITIES):
        return place + 1
    at, is_guess = _find_number(line, place)
    has_colon = line.at(place + 1).kind is Is.COLON
    if at is None:
        return _without_a_number(line, place)
    if last := _end_of_a_sum(line, at):
        at, is_guess = last, True
    after = line.at(at + 1)
    if after.kind in (Is.WORD, Is.COLON) and not has_colon and fold(label.text) in EVERYDAY:
        return place + 1  # "Saved 3 villagers"
    is_remark = after.kind is Is.WORD and after.text != "of"
    runs_on = is_remark and (not has_colon or after.start == line.at(at).end)
    before = line.pieces[max(0, place - _REACH) : place]
    in_a_remark = any(each.kind is Is.NUMBER and not each.is_used for each in before)
    if in_a_remark and runs_on:
        return place + 1
    # A spreadsheet may write "3,100" for two cells, and "(2)" or "2-" for less than nothing.
    is_odd_cell = line.at(place + 1).text == "," and (
        at > place + 2 or "," in line.at(at).text or after.text == "-"
    )
    is_guess |= runs_on or in_a_remark or is_odd_cell or not line.begins_a_clause(place)
    _state_number(line, label, line.at(at), is_guess=is_guess)
    if after.text in ("/", "of") and line.at(at + 2).kind is Is.NUMBER:
        _out_of(line, label, at + 1)
        return at + 3
    return at + 1


def _find_number(line: Line, label: int) -> tuple[int | None, bool]:
    """The place of a label's number, and whether anything odd lies between the two."""
    is_guess, place = False, label + 1
    while place < label + _REACH:
        piece = line.at(place)
        if piece.kind is Is.NUMBER:
            is_anothers = _is_counted(line.at(place + 1)) and not _owns_a_number(line, place + 1)
            if is_anothers:
                return None, is_guess
            return place, is_guess
        if piece.kind is Is.OPEN and line.at(place + 1).kind is not Is.NUMBER:
            place = _past_a_remark(line, place)
            continue
        is_gap = piece.kind is Is.GAP and place > label + 1
        if is_gap or piece.kind in (Is.LABEL, Is.END):
            break
        if piece.kind is Is.WORD and line.at(label).field not in ABILITIES:
            break
        piece.is_used = piece.text.lower() in ("d6", "d20")
        is_guess |= piece.kind in (Is.WORD, Is.MARKS)
        place += 1
    return None, False


def _past_a_remark(line: Line, place: int) -> int:
    """The place after a remark in brackets, as in "Strength (d6): 4"."""
    for at in range(place + 1, place + _REACH):
        piece = line.at(at)
        if piece.kind in (Is.LABEL, Is.END):
            return at
        piece.is_used = piece.text.lower() in ("d6", "d20")
        if piece.kind is Is.CLOSE:
            return at + 1
    return place + _REACH


def _end_of_a_sum(line: Line, place: int) -> int | None:
    """Of "3 + 1 = 4" or "5 -> 2", the place of the last number."""
    last = None
    while (
        line.at(place + 1).text in ("+", "=", "->", "=>", "→")
        and line.at(place + 2).kind is Is.NUMBER
    ):
        place += 2
        last = place
        if line.at(place - 1).text == "+":
            last = None
    return last


def _out_of(line: Line, label: Piece, mark: int) -> None:
    """The 12 of "HP 7/12" is checked against the sheet, and the 6 of "4/6" says nothing."""
    most = line.at(mark + 1).number
    if label.field == "hit_points" and most is not None:
        line.stated.append(Stated("full_hit_points", most))
    elif most is None or most != BOUNDS["hero"].get(label.field, (0, None))[1]:
        return
    line.use(mark, mark + 2)


def _state_number(line: Line, label: Piece, number: Piece, *, is_guess: bool) -> None:
    label.is_used = number.is_used = True
    if number.number is None:
        line.faults[label.field] = f"{label_of(label.field)} must be a whole number."
    else:
        is_misspelt = any(label is each for each in line.misspelt)
        line.stated.append(Stated(label.field, number.number, is_guess or is_misspelt))


def _without_a_number(line: Line, place: int) -> int:
    """Read such as "Curses: none", a label that was left blank, or a heading."""
    label, has_colon = line.at(place), line.at(place + 1).kind is Is.COLON
    after = line.at(place + 1)
    if has_colon:
        after = line.at(place + 2)
    if fold(after.text) in ("none", "no", "nil") and has_colon:
        label.is_used = after.is_used = True
        line.stated.append(Stated(label.field, 0))
    elif label.field in PILLARS or label.field == "pathos":  # a heading
        label.is_used = after.kind in (Is.END, Is.LABEL, Is.OPEN, Is.GAP, Is.NUMBER)
    elif has_colon or after.kind in (Is.END, Is.GAP):
        label.is_used = after.kind in (Is.END, Is.GAP) and has_colon
        line.stated.append(Stated(label.field, None))
    return place + 1


def _answer(line: Line, place: int) -> int:
    """A flag's yes or no, or the kind of character."""
    label, between = line.at(place), line.at(place + 1)
    at = place + 1
    if between.kind in (Is.COLON, Is.GAP, Is.OPEN):
        at += 1
    word = fold(line.at(at).text)
    ends = line.at(at + 1).kind not in (Is.WORD, Is.LABEL)
    answers: Mapping[str, str | bool] = ANSWERS
    if label.field == "kind":
        answers = {"hero": "hero", "foe": "foe"}
    if not line.begins_a_clause(place):
        return place + 1
    if word in answers and ends:
        line.use(place, at + 1)
        line.stated.append(Stated(label.field, answers[word]))
        return at + 1
    if between.kind in (Is.COLON, Is.GAP) and line.at(at).kind in (Is.END, Is.GAP):  # an empty cell
        label.is_used = True
        line.stated.append(Stated(label.field, None))
    elif between.kind is Is.COLON and line.at(at).kind is Is.WORD and ends:
        if label.field == "kind":
            wanted = "hero or foe"
        else:
            wanted = "yes or no"
        line.faults[label.field] = f"{label_of(label.field)} must be {wanted}."
    elif between.kind in (Is.END, Is.GAP) and label.field != "kind":
        line.stated.append(Stated(label.field, True, is_guess=True))
    return place + 1


def _text(line: Line, place: int) -> int:
    """A name, a people, a note or gear: all that follows, up to the next label with a value."""
    label, first = line.at(place), place + 1
    is_numbered = line.at(first).kind is Is.NUMBER and line.at(first + 1).kind in (Is.COLON, Is.GAP)
    if is_numbered and label.field == "weapons":  # "Weapon 2: Bow"
        first += 1
    is_marked = line.at(first).kind in (Is.COLON, Is.GAP)
    if not line.begins_a_clause(place) or not (is_marked or _needs_no_colon(line, place)):
        return place + 1
    if is_marked:
        first += 1
    stop = _end_of_text(line, first, label.field, is_marked=is_marked)
    line.use(place, first)
    if first == stop:
        line.stated.append(Stated(label.field, None))
    elif label.field in LISTS:
        line.use(first, stop)
        read_gear(line, label, line.between(first, stop))
    else:
        has_a_score = any(
            line.at(at).kind is Is.LABEL
            and Is.NUMBER in (line.at(at + 1).kind, line.at(at - 1).kind)
            for at in range(first, stop)
        )
        has_a_pair = label.field != "notes" and any(p.text == ":" for p in line.pieces[first:stop])
        line.use(first, stop)
        line.stated.append(Stated(label.field, line.words(first, stop), has_a_score or has_a_pair))
    return stop


def _needs_no_colon(line: Line, place: int) -> bool:
    """As in "Weapon Spear", "Gold 40" or a heading, but not in "People fear him"."""
    label = line.at(place)
    if fold(label.text) in MONEY_LABELS:
        return line.at(place + 1).kind is Is.NUMBER
    if label.field == "name":
        return place == 0
    return len(line.pieces) == 1 or fold(label.text) in ("weapon", "weapons", "armour", "armor")


def _end_of_text(line: Line, first: int, name: str, *, is_marked: bool) -> int:
    """The place of the next label that has a value, or else the line's end."""
    if name == "notes":
        return len(line.pieces)
    is_list = name in LISTS
    if line.at(first).kind is Is.QUOTED and line.at(first + 1).text == "|" and not is_list:
        return first + 1  # one cell of a table
    for place in range(first + 1, len(line.pieces)):
        piece, after = line.at(place), line.at(place + 1)
        if piece.kind is not Is.LABEL:
            continue
        is_apart = line.at(place - 1).kind in (Is.GAP, Is.OPEN, Is.NUMBER, Is.CLOSE, Is.COLON)
        if is_list and not is_marked and is_apart and piece.field in ("weapons", "armour"):
            return place  # "Weapon Spear, Armour Shield"
        if is_list and fold(piece.text) == "kit" and not is_apart:
            continue  # "fire kit 2"
        has_value = after.kind is Is.COLON or (_is_counted(piece) and after.kind is Is.NUMBER)
        if has_value and (is_apart or piece.field in ABILITIES):
            return place
    return len(line.pieces)
