"""One line of a typed sheet: the labels and values in it."""

import csv
import re
from dataclasses import dataclass

from bot.formats.labels import FLAGS, LABELS, field_named
from bot.formats.text import fold, one_line, paragraphs
from rules.scores import ABILITIES, PILLARS

_WORDS = "|".join(label.replace(" ", "[ _]") for label in sorted(LABELS, key=len, reverse=True))
_LABEL = re.compile(rf"""[\s*_`"]*({_WORDS})(?![^\W\d_]|['’])""", re.IGNORECASE)
_BULLET = re.compile(r"(?:(?:[-–—*+>#]+|\d{1,2}[.)])\s+|[•·◦▪‣●|,;]\s*|-(?=[^\W\d]))*")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LEAD = re.compile(r"""(?:[\s*_`":=,;|.→]|[-–—](?!\d)|d(?:6|20)\b)*""", re.IGNORECASE)
_NUMBER = re.compile(r"([-−–+]\s?)?(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.0+(?!\d))?(\.\d+|,\d\s*$)?")
# Words before a number, short of the next item: "a solid 4".
_PREAMBLE = re.compile(r"[^\d,;|:=]*?(?<![\w.])(?=\d)")
_NOTHING = re.compile(r"(?:none|no|nil|zero)\b", re.IGNORECASE)
# In a remark: a label with a colon, or a capital one with a number.
_ITEM = re.compile(r"(?:^|[,;|])\s*(\w+(?: \w+)?)\s*[:=]|\b([A-Z]\w+)\s+\d")
_SUM = re.compile(r"[^=+.]{0,40}(?:\+[^=+.]{1,40}){1,8}=(?=[\s*]*\d)")
_GAP = re.compile(r"""(?:[\s*_`",;:|/·•.]|[-–—] )*""")
_WORD = re.compile(r"\w+")
_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "on", "x", "1"), True),
    **dict.fromkeys(("no", "n", "false", "off", "0"), False),
}


@dataclass(frozen=True)
class Statement:
    field: str
    value: int | bool | str | None
    # "Stamina + 5", as the sum for Pathos lists it.
    is_term: bool = False
    fault: str | None = None


def undress(line: str) -> str:
    """The line without its bullet or heading mark."""
    line = one_line(line.replace("\t", " | "))
    return line[_length(_BULLET, line) :]


def plain(text: str) -> str:
    """Words without the bold marks and cell borders around them."""
    return text.strip(" *_`|,;")


def statements(line: str) -> tuple[list[Statement], str]:
    """What an undressed line states (nothing, if it is not understood), and the remark after it."""
    label = _LABEL.match(line)
    field = label and field_named(label[1])
    if not label or not field:
        return [], line
    if field in ("name", "notes"):
        return _words(field, line[label.end() :]), ""
    found, rest = _run(_BRACKETS.sub(" ", line))
    if found and rest:
        # After a remark, a score counts if it has a colon, or if nothing but bare scores follows.
        pieces = [piece for piece in re.split(r"[,;|]", rest)[1:] if piece.strip()]
        tail = [(piece, *_run(piece)) for piece in pieces]
        all_bare = all(more and not left for _, more, left in tail)
        for piece, more, left in tail:
            if all_bare or (not left and re.search("[:=]", piece)):
                found += more
    return found, rest


def labels_in(remark: str) -> list[str | None]:
    """The fields that a remark seems to state, and None for each label that is not known."""
    named = ((field_named(m[1] or m[2]), bool(m[1])) for m in _ITEM.finditer(remark))
    return [field for field, has_colon in named if field or has_colon]


def name_and_scores(text: str) -> tuple[str, list[Statement]]:
    """Split "Eteus, Str 4, Sta 4". A name in quotation marks is taken as it is."""
    if len(text) > 1 and text[0] == text[-1] == '"' and '","' not in text:
        return one_line(text[1:-1]), []
    for comma in re.finditer(r"[,;|:]", text[:200]):
        found, rest = _run(_BRACKETS.sub(" ", text[comma.end() :]))
        if found and found[0].value is not None and (not rest or len(found) > 1):
            return plain(text[: comma.start()]), found
    return plain(text), []


def _words(field: str, rest: str) -> list[Statement]:
    lead = re.match(r"""[*_`]*"?\s*[:=,;|–—-]?[*_`]*\s*""", rest)
    text = rest[lead.end() :] if lead else rest
    if field == "notes":
        return [Statement(field, paragraphs(text) or None)]
    name, scores = name_and_scores(text)
    if not scores and lead and (border := re.search("[,;|]", lead[0])):
        # A spreadsheet's row: the name is one cell, and any further cell is a remark.
        name = plain(next(csv.reader([text[:1000]], delimiter=border[0]), [""])[0])
    return [Statement(field, name or None), *scores]


def _run(text: str) -> tuple[list[Statement], str]:
    """The statements that follow one another at the start of the text, and what is left."""
    found: list[Statement] = []
    gap = ","
    while (label := _LABEL.match(text)) and (field := field_named(label[1])):
        statement, rest = _value(field, text[label.end() :])
        if statement is None:
            break
        left = rest[_length(_GAP, rest) :]
        # "Saved 3 villagers" and "Act 2: the siege" are prose.
        loose = label[1].lower() == "saved" or (len(label[1]) == 3 and field not in ABILITIES)
        if (
            loose
            and left
            and not _LABEL.match(left)
            and not re.match(r"\W*[:=]", text[label.end() :])
        ):
            break
        # "Wit 4 fear 3 ways" has one score; a comma would have made it two.
        if left and not _LABEL.match(left) and not re.search(r"[,;:|]", gap):
            break
        found.append(statement)
        gap, text = rest[: len(rest) - len(left)], left
    return found, text


def _value(field: str, text: str) -> tuple[Statement | None, str]:
    lead = text[: _length(_LEAD, text)]
    text = text[len(lead) :]
    assigned = ":" in lead or "=" in lead
    # "Body: Strength 4, ..." heads a row. In "Wounds: , Madness: 4" a value is missing.
    heads_a_row = field in PILLARS and not _SUM.match(text)
    if not text or (_LABEL.match(text) and (heads_a_row or re.search("[,;|]", lead))):
        # A flag alone is set. Any other label alone is a heading, or was left blank.
        alone = field in FLAGS and not assigned
        return Statement(field, True if alone else None), text and f", {text}"
    if field == "name":
        name, _, rest = text.partition(",")
        return (Statement(field, plain(name)) if assigned else None), rest
    if field in ("kind", *FLAGS):
        return _answer(field, text, assigned=assigned)
    return (None, text) if field == "notes" else _number(field, text, lead, assigned=assigned)


def _answer(field: str, text: str, *, assigned: bool) -> tuple[Statement | None, str]:
    word = fold(text[: _length(_WORD, text)])
    rest = text[_length(_WORD, text) :]
    if field == "kind":
        return (Statement(field, word) if word in ("hero", "foe") else None), rest
    if word in _ANSWERS:
        return Statement(field, _ANSWERS[word]), rest
    return (Statement(field, None, fault="must be yes or no") if assigned else None), rest


def _number(field: str, text: str, lead: str, *, assigned: bool) -> tuple[Statement | None, str]:
    if field in ("pathos", "body", "mind", "spirit") and (total := _SUM.match(text)):
        text = text[total.end() :].lstrip(" *")
    elif assigned and (nothing := _NOTHING.match(text)):
        return Statement(field, 0), text[nothing.end() :]
    elif assigned and not _NUMBER.match(text):
        text = text[_length(_PREAMBLE, text) :]
    number = _NUMBER.match(text)
    if number is None:
        return None, text
    sign, digits, fraction = number[1] or "", number[2].replace(",", ""), number[3]
    rest = text[number.end() :]
    if fraction or len(digits) > 9:
        return Statement(field, None, fault="must be a whole number"), rest
    # In "Strength-4" the dash only joins.
    negative = sign.strip() not in ("", "+") and bool(lead)
    is_term = sign.startswith("+") and not assigned
    return Statement(field, -int(digits) if negative else int(digits), is_term), rest


def _length(pattern: re.Pattern[str], text: str) -> int:
    match = pattern.match(text)
    return match.end() if match else 0
