"""Keeping within Discord's sizes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.cards.core.card import Button, Card, Menu, MenuField, Option
from bot.cards.core.control_id import ControlId
from bot.cards.core.words import unescape
from bot.formats.text import shorten

BODY_LIMIT = 4096
MENU_LIMIT = 25
COLUMNS = 42


def length(lines: Sequence[str]) -> int:
    """In UTF-16 units, the stricter of the two ways to count."""
    return len("\n".join(lines).encode("utf-16-le")) // 2


def rows_on_a_phone(lines: Sequence[str]) -> int:
    return sum(math.ceil(len(unescape(line.replace("*", ""))) / COLUMNS) or 1 for line in lines)


def split(card: Card) -> list[Card]:
    """A long card as several messages, split at blank lines, with its controls on the last."""
    if length(card.lines) <= BODY_LIMIT:
        return [card]
    pages: list[list[str]] = []
    rest: list[str] = []
    size = -1
    for line in card.lines:
        rest.append(line)
        size += length([line]) + 1
        while size > BODY_LIMIT and len(rest) > 1:
            end = _where_to_break(rest)
            pages.append(rest[:end])
            rest = rest[end:]
            size = length(rest)
    leading = [Card(card.title, page, tone=card.tone, private=card.private) for page in pages]
    return [*leading, replace(card, lines=rest)]


def _where_to_break(lines: Sequence[str]) -> int:
    """The place of the last blank line or, if there is none, of the last line."""
    for place in range(len(lines) - 1, 0, -1):
        if not lines[place]:
            return place
    return len(lines) - 1


def fit_blocks(blocks: Sequence[Sequence[str]], room: int) -> list[list[str]]:
    """Cut the longest blocks short until all fit. Each keeps its first line, and ends in a "…"."""
    kept = [list(block) for block in blocks]
    sizes = [length(block) for block in kept]
    while sum(sizes) + 3 * len(kept) > room:
        cuttable = [place for place, block in enumerate(kept) if len(block) > 1]
        if not cuttable:
            break
        longest = max(cuttable, key=sizes.__getitem__)
        sizes[longest] -= length([kept[longest].pop()]) + 1
    for block, whole in zip(kept, blocks, strict=True):
        if len(block) < len(whole):
            block[-1] += " …"
    return kept


def squeeze_blocks(blocks: Sequence[Sequence[str]], room: int) -> list[list[str]]:
    """As `fit_blocks`, where a first line may itself be too long to keep whole."""
    if sum(length(block) + 3 for block in blocks) > room:
        share = room // (len(blocks) + 1)
        blocks = [[cut_to(block[0], share), *block[1:]] for block in blocks if block]
    return fit_blocks(blocks, room)


def cut_to(text: str, room: int) -> str:
    """The text, cut short until its `length` fits."""
    while length([text]) > room:
        text = shorten(text, len(text) * 9 // 10)
    return text


def in_one_message(card: Card) -> Card:
    """The card, cut short if need be. One that is redrawn cannot be split."""
    if card.lines:
        return replace(card, lines=fit_blocks([card.lines], BODY_LIMIT)[0])
    return card


def menus(
    prompt: str,
    id_of_part: Callable[[int], ControlId],
    options: Sequence[Option],
    *,
    many: bool = False,
) -> list[Menu]:
    """As many menus as it takes to hold these options."""
    return [
        Menu(title, id_of_part(place), part, most=len(part) if many else 1)
        for place, (title, part) in enumerate(_in_parts(prompt, options))
    ]


def menu_fields(
    prompt: str, name: str, options: Sequence[Option], *, required: bool = False, many: bool = False
) -> list[MenuField]:
    """The same for a form, named "target:0" and so on. Of several menus, none is required."""
    least = 1 if required and len(options) <= MENU_LIMIT else 0
    return [
        MenuField(title, f"{name}:{place}", part, least, len(part) if many else 1)
        for place, (title, part) in enumerate(_in_parts(prompt, options))
    ]


def _in_parts(prompt: str, options: Sequence[Option]) -> list[tuple[str, Sequence[Option]]]:
    parts = [options[at : at + MENU_LIMIT] for at in range(0, len(options), MENU_LIMIT)]
    if len(parts) == 1:
        return [(prompt, options)]
    return [(f"{prompt} (list {number})", part) for number, part in enumerate(parts, 1)]


def page_slice(page: int, size: int = MENU_LIMIT) -> slice:
    return slice(page * size, (page + 1) * size)


def page_buttons(
    id_of_page: Callable[[int], ControlId], page: int, total: int, size: int = MENU_LIMIT
) -> list[Button]:
    """Previous and Next, where a list of `total` things has such a page."""
    buttons = []
    if page > 0 and (page - 1) * size < total:
        buttons.append(Button("Previous", id_of_page(page - 1)))
    if (page + 1) * size < total:
        buttons.append(Button("Next", id_of_page(page + 1)))
    return buttons
