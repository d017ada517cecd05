"""A line as a stream of pieces, each of which records what it was used for."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import dropwhile
from typing import Any, NamedTuple

from bot.formats.labels import HEADINGS, LISTS, TYPED_LABELS, field_named, nearest_score
from rules.names import fold


class Is(Enum):
    QUOTED = auto()
    DICE = auto()
    COUNT = auto()
    NUMBER = auto()
    WORD = auto()
    COLON = auto()
    GAP = auto()
    OPEN = auto()
    CLOSE = auto()
    MARKS = auto()
    LABEL = auto()
    END = auto()


_EMOJI = (
    r"<a?:\w+:\d+>|(?<!\w):[a-z]\w*:|\d\ufe0f?\u20e3"
    r"|[\u2600-\u27bf\U0001f000-\U0001faff][\ufe0f\u200d]*"
)
_LETTERS = r"(?:[^\W\d_²³¹¼-¾]|[\u0300-\u036f\u0591-\u0dff])+"
_PIECE = re.compile(
    rf"""(?P<QUOTED>"(?:[^"]|"")*")
      | (?:{_EMOJI})(?=\s*[*_]*[^\W\d])  # it only adorns the word that follows
      | (?P<DICE>[0-9]{{0,3}}d[0-9]+\b) | (?P<COUNT>[x×]\s?[0-9]+\b | [0-9]{{1,9}}\s?[x×](?!\w))
      | (?P<NUMBER>(?:−|(?<![\w)])-)?(?:[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]+)(?:\.[0-9]+)?)
      | (?P<GAP>[,;|·•&] | \.(?!\.) | /(?![/0-9]) | \band\b)
      | (?P<WORD>{_LETTERS}(?:['’-]{_LETTERS})*)
      | (?P<COLON>[:=–—](?!>) | -(?!>) | \.{{2,}})
      | (?P<OPEN>[(\[]) | (?P<CLOSE>[)\]])
      | [\s*_`!?'’“”"]
      | (?P<MARKS>~~[^~]*~~ | [-=]> | (?P<mark>.)(?P=mark)*)""",
    re.VERBOSE | re.IGNORECASE,
)
_BULLET = re.compile(rf"(?:{_EMOJI}|[-*+]\s|-(?=[^\W\d])|[#>•○◦▪■●‣–—|]|\s)*")
_TEXT_FIELDS = ("name", "kind", "notes", "people", *LISTS)
# These are labels only where a clause begins. Anywhere else they are plain English.
EVERYDAY = ("act", "mad", "end", "saved", "health")
_LONGEST_LABEL = 4


@dataclass(slots=True)
class Piece:
    kind: Is
    text: str = ""
    start: int = 0
    end: int = 0
    # The field that a label names.
    field: str = ""
    is_used: bool = False

    @property
    def number(self) -> int | None:
        """None if it is no whole number, or is too long to be any field's."""
        whole, _, fraction = (
            self.text.strip("xX× ").replace(",", "").replace("−", "-").partition(".")
        )
        if fraction.strip("0") or len(whole) > 9:
            return None
        return int(whole)


_END = Piece(Is.END)


class Stated(NamedTuple):
    field: str
    value: Any
    is_guess: bool = False


@dataclass(slots=True)
class Line:
    text: str
    pieces: list[Piece]
    # Without any emoji, which may differ from line to line of one list.
    bullet: str
    without_bullet: str
    follows_a_blank: bool = False
    has_list_below: bool = False
    stated: list[Stated] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)
    # Words that were taken for a misspelt label.
    misspelt: list[Piece] = field(default_factory=list)
    # The labels whose lists were read, and what in those lists only the notes can hold.
    gear_labels: list[Piece] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def taken(self) -> list[Stated]:
        """What it states, less the labels that were left blank."""
        return [each for each in self.stated if each.value is not None]

    def at(self, place: int) -> Piece:
        if 0 <= place < len(self.pieces):
            return self.pieces[place]
        return _END

    def begins_a_clause(self, place: int) -> bool:
        before = self.at(place - 1)
        return before.is_used or before.kind in (Is.END, Is.GAP, Is.COLON, Is.OPEN)

    def use(self, first: int, stop: int) -> None:
        for piece in self.pieces[first:stop]:
            piece.is_used = True

    def words(self, first: int, stop: int) -> str:
        """These pieces as they were typed. What is all in quotation marks is taken as it is."""
        while first < stop and self.pieces[stop - 1].kind in (Is.GAP, Is.COLON, Is.OPEN):
            stop -= 1
        if first >= stop:
            return ""
        if stop == first + 1 and self.pieces[first].kind is Is.QUOTED:
            return self.pieces[first].text[1:-1].replace('""', '"').strip()
        return self.between(first, stop)

    def between(self, first: int, stop: int) -> str:
        """All the text between these pieces' neighbours, with any emoji or quotation mark."""
        if first:
            start = self.at(first - 1).end
        else:
            start = self.pieces[0].start
        if stop < len(self.pieces):
            end = self.pieces[stop].start
        else:
            end = len(self.text)
        return self.text[start:end].strip(" *_`")

    @property
    def unused_words(self) -> list[str]:
        """The words, numbers and runs of marks that were not read, past any heading."""
        pieces = dropwhile(_is_heading, self.pieces)
        silent = (Is.COLON, Is.GAP, Is.OPEN, Is.CLOSE)
        return [piece.text for piece in pieces if not piece.is_used and piece.kind not in silent]

    @property
    def is_doubtful(self) -> bool:
        """Whether a word was not used, or was used by a guess."""
        return any(each.is_guess for each in self.stated) or bool(self.unused_words)


def _is_heading(piece: Piece) -> bool:
    return piece.kind is Is.GAP or fold(piece.text) in HEADINGS


def split_line(text: str) -> Line:
    """A line in pieces, with its labels found and nothing yet read."""
    bullet = _BULLET.match(text)
    start = 0
    if bullet and bullet.end() < len(text):
        start = bullet.end()
    found = (
        Piece(Is[match.lastgroup], match[0], *match.span())
        for match in _PIECE.finditer(text, start)
        if match.lastgroup
    )
    line = Line(text, list(found), re.sub(_EMOJI, "", text[:start]).strip(), text[start:])
    _find_labels(line)
    return line


def _find_labels(line: Line) -> None:
    """Join the words of each label into one piece. A misspelt score before a number is one."""
    words, line.pieces = line.pieces, []
    place = 0
    while place < len(words):
        piece, length = _label_at(words, place)
        is_plain = piece.field in _TEXT_FIELDS or piece.text.lower() in EVERYDAY
        if is_plain and line.pieces and line.pieces[-1].kind is Is.WORD:
            piece, length = words[place], 1
        following = [each.kind for each in words[place + 1 : place + 3]]
        has_number = following[:1] == [Is.NUMBER] or following == [Is.COLON, Is.NUMBER]
        is_unknown = piece.kind is Is.WORD and len(piece.text) > 4
        if is_unknown and has_number and (near := nearest_score(piece.text, cutoff=78)):
            piece.kind, piece.field = Is.LABEL, near.value
            line.misspelt.append(piece)
        line.pieces.append(piece)
        place += length


def _label_at(words: list[Piece], place: int) -> tuple[Piece, int]:
    """The longest label that begins here, or else the piece as it is."""
    if words[place].kind is not Is.WORD:
        return words[place], 1
    for length in range(_LONGEST_LABEL, 0, -1):
        run = words[place : place + length]
        text = " ".join(each.text for each in run)
        if len(run) == length and (name := field_named(text, TYPED_LABELS)):
            return Piece(Is.LABEL, text, run[0].start, run[-1].end, name), length
    return words[place], 1


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
