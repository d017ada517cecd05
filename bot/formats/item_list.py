"""A typed list of items to hand out, such as "30 drachmas, rope and 3 torches"."""

import re

from bot.formats.gear import check_items
from bot.formats.text import shorten
from bot.formats.unreadable import Unreadable
from rules.character import Item
from rules.names import name_among, one_line

_BULLET = re.compile(r"^(?:[-*]\s|•)\s*")
# The comma of "1,200" parts nothing.
_BETWEEN_ITEMS = re.compile(r"(?<!\d),|,(?!\d{3}\b)|[;&]|\band\b", re.IGNORECASE)
_COUNT = r"(?P<count>[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})"
_WORDS = r"(?P<name>[^\W\d]\D*?)"
_COUNTED = (
    # Only after an "x" may a name have a number in it.
    re.compile(rf"{_COUNT} ?(?:× ?|x )(?P<name>\S.*)", re.IGNORECASE),
    re.compile(rf"{_COUNT} {_WORDS}"),
    re.compile(rf"{_WORDS} [x×] ?{_COUNT}", re.IGNORECASE),
)
_ARTICLE = re.compile(r"^an? ", re.IGNORECASE)
_NUMBER_IN_WORDS = re.compile(
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|hundred|thousand"
    r"|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?) ",
    re.IGNORECASE,
)


def read_items(typed: str) -> list[Item]:
    """The items of a list, with namesakes added up. A doubtful count is refused, never guessed."""
    counts: dict[str, int] = {}
    for line in typed.splitlines():
        pieces = _BETWEEN_ITEMS.split(_BULLET.sub("", one_line(line)))
        for piece in filter(None, (each.strip(" .") for each in pieces)):
            item = _item(piece)
            name = name_among(item.name, counts) or item.name
            counts[name] = counts.get(name, 0) + item.count
    items = [Item(name, count) for name, count in counts.items()]
    check_items(items)
    return items


def _item(piece: str) -> Item:
    quoted = f"“{shorten(piece, 40)}”"
    if piece.lower().endswith((" each", " apiece")):
        raise Unreadable(f"Items are shared out, so {quoted} is unclear: give the whole count.")
    for pattern in _COUNTED:
        if found := pattern.fullmatch(piece):
            return Item(found["name"], int(found["count"].replace(",", "")))
    name = _ARTICLE.sub("", piece)
    if re.search(r"\d", name) or _NUMBER_IN_WORDS.match(name):
        raise Unreadable(
            f"The count of {quoted} is unclear: put it first, in figures, "
            "as in “30 drachmas” or “1 x 50' rope”."
        )
    return Item(name, 1)
