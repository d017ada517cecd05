"""A typed list, split into its things, and what each says of itself."""

import re
from typing import NamedTuple

from bot.formats.counts import NUMBER, split_count, split_item_count, whole_count
from bot.formats.gear import SKILL_WORDS
from rules.character import Item

_SKILL_WORDS = {
    **{word: word for word in SKILL_WORDS},
    **dict.fromkeys(("trained", "proficient", "expert"), "skilled"),
    **dict.fromkeys(("untrained", "unpractised", "unpracticed", "no skill"), "unskilled"),
    **dict.fromkeys(("not skilled", "not trained", "not proficient"), "unskilled"),
}
_SKILL = rf"\b(?:{'|'.join(_SKILL_WORDS)})\b"
_POINTS = r"(?<![a-z])(?:damage|dmg|dam|protection|prot)\b"
_NUMBER = rf"(?<![0-9./])(?:(?<!\w)|(?![-−])){NUMBER}"

_QUOTED = r'"(?:[^"]|""){0,200}"|“[^”]{0,200}”'
_LIST_MARK = re.compile(
    rf"""(?<![^\s,;|])(?:{_QUOTED}) | \([^()]*\) | \[[^\[\]]*\] | [0-9],(?=[0-9]{{3}}\b)
      | (?P<gap>[,;|·•&\n] | \.(?!\S) | (?<!\sw)/(?![0-9]) | \s\+\s(?![0-9]+\s*(?:$|[,;\n]))
          | (?<!\S)(?:and|plus)(?!\S) | \s(?:with|w/)\s(?=[0-9]))""",
    re.VERBOSE | re.IGNORECASE,
)
# In "Spear, damage 3, unskilled", the last two are no things of their own.
_SAYS_MORE = re.compile(rf"(?:[\s:=()+-]|[0-9]|{_SKILL}|{_POINTS})+", re.IGNORECASE)
_END_OF_NAME = re.compile(
    rf"""[(\[:=,–—] | \s-\s | \b[0-9]*d[0-9]+\b | {_SKILL} | {_POINTS}(?=\W*[0-9])
      | {_NUMBER}\s*(?=$|[(\[,–—]|-\s|{_POINTS}|{_SKILL})""",
    re.VERBOSE | re.IGNORECASE,
)
_ITS_POINTS = re.compile(
    rf"""{_POINTS}[\s:=]*({NUMBER})\b | ({_NUMBER})\s*{_POINTS}
      | ^\W*?({NUMBER})\s*(?=$|[()\[\],–—]|-\s) | [)\],]\s*({NUMBER})$""",
    re.VERBOSE | re.IGNORECASE,
)
_LAST_NUMBER = re.compile(rf"(.*?[^\s:=,–—-])(?:[\s:=,–—]|-\s)+({NUMBER})")
_ARTICLE = re.compile(r"^an? (?!few|little|lot|couple)", re.IGNORECASE)


class Thing(NamedTuple):
    """One piece of a list, read as if it were a weapon or armour."""

    typed: str
    name: str
    is_quoted: bool
    # How many, if it says.
    carried: int | None
    points: int | None
    # "damage" or "protection", if it says which its points are.
    points_of: str
    # A key of SKILL_WORDS, or "".
    skill: str
    has_remark: bool


def split_list(text: str, *, has_details: bool = False) -> list[str]:
    """Split at commas, "and" and the like, but not within brackets or quotation marks."""
    pieces, start = [], 0
    for mark in _LIST_MARK.finditer(text):
        if mark["gap"]:
            pieces.append(text[start : mark.start()])
            start = mark.end()
    pieces.append(text[start:])

    things: list[str] = []
    for piece in filter(None, map(_without_markup, pieces)):
        says_more = piece.isdecimal() or (has_details and _SAYS_MORE.fullmatch(piece))
        if things and says_more:
            things[-1] += f", {piece}"
        else:
            things.append(piece)
    return things


def _without_markup(piece: str) -> str:
    piece = re.sub(r"^\[[ xX]?\] ", "", piece)  # a box to tick
    if '"' not in piece:
        piece = re.sub(r"`|\*\*|(?<!\w)[*_]+(?=[^\W\d])|(?<=[^\W\d_])[*_]+(?!\w)", "", piece)
    return piece.strip(" *_")


def unquoted(typed: str) -> str | None:
    """What is inside the quotation marks, if it is all in them."""
    if not re.fullmatch(_QUOTED, typed):
        return None
    return typed[1:-1].replace('""', '"').strip()


def read_thing(typed: str) -> Thing:
    """Such as "Spear 3 (unskilled)", "2 javelins" or "shield, protection 1"."""
    text, count = _without_count(typed)
    if quoted := re.match(_QUOTED, text):
        name, details = unquoted(quoted[0]) or "", text[quoted.end() :]
    else:
        # A name that begins with a letter has at least that letter.
        start = 1 if text[0].isalpha() else 0
        end = _END_OF_NAME.search(text, start)
        place = end.start() if end else len(text)
        name, details = _ARTICLE.sub("", text[:place].strip(" -+*_")), text[place:]

    skill = ""
    if said := re.search(_SKILL, details, re.IGNORECASE):
        skill = _SKILL_WORDS.get(said[0].casefold(), "")
        details = details.replace(said[0], "", 1)
    points, points_of = None, ""
    if stated := _ITS_POINTS.search(details):
        points = whole_count(next(filter(None, stated.groups())))
        if word := re.search(_POINTS, stated[0], re.IGNORECASE):
            if word[0].lower().startswith("prot"):
                points_of = "protection"
            else:
                points_of = "damage"
        details = details.replace(stated[0], "", 1)
    has_remark = any(map(str.isalnum, details))
    return Thing(typed, name, bool(quoted), count, points, points_of, skill, has_remark)


def _without_count(typed: str) -> tuple[str, int | None]:
    if unquoted(typed) is not None or _SAYS_MORE.fullmatch(typed):
        return typed, None
    return split_count(typed)


def read_item(typed: str) -> Item:
    """Such as "a rope", "12 drachmas" or "fire kit 2". A bare number is a count with no name."""
    if re.fullmatch(NUMBER, typed):
        return Item("", whole_count(typed))
    name, count = split_item_count(typed)
    if count is None and (found := _LAST_NUMBER.fullmatch(typed)):
        name, count = found[1], whole_count(found[2])
    name = unquoted(name) or _ARTICLE.sub("", name)
    if count is None:
        return Item(name)
    return Item(name, count)
