"""A typed list of items to hand out, such as "30 drachmas, rope and 3 torches"."""

import re

from bot.formats.counts import NUMBER, NUMBER_WORD, split_count, whole_count
from bot.formats.gear import check_items
from bot.formats.text import shorten
from bot.formats.unreadable import Unreadable
from rules.character import Item
from rules.names import name_among, one_line

_BULLET = re.compile(r"^(?:[-*]\s|•)\s*")
# The comma of "1,200" parts nothing.
_BETWEEN_ITEMS = re.compile(r"(?<!\d),|,(?!\d{3}\b)|[;&]|\band\b", re.IGNORECASE)
# Only after a count with an "x" may a name have a number in it.
_TIMES = re.compile(rf"{NUMBER} ?(?:×|x )", re.IGNORECASE)
# Here a measure is a count too, since "6 days' rations" can be shared out.
_MEASURED = re.compile(rf"(?P<count>{NUMBER}) (?P<name>\w.*)")
_ARTICLE = re.compile(r"^an? ", re.IGNORECASE)
_HAS_A_NUMBER = re.compile(rf"\d|^(?:\w+-)?(?:{NUMBER_WORD}) ", re.IGNORECASE)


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
    name, count = split_count(piece)
    if count is None and (found := _MEASURED.fullmatch(piece)):
        name, count = found["name"], whole_count(found["count"])
    elif count is None:
        name, count = _ARTICLE.sub("", piece), 1
    if count < 0 or (_HAS_A_NUMBER.search(name) and not _TIMES.match(piece)):
        raise Unreadable(
            f"The count of {quoted} is unclear: put it first, in figures, "
            "as in “30 drachmas” or “1 x 50' rope”."
        )
    return Item(name, count)
