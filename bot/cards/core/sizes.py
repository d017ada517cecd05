"""Keeping within Discord's sizes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.core.card import Button, Card, Menu, Option, control_id

BODY_LIMIT = 4096
MENU_LIMIT = 25


def length(lines: Sequence[str]) -> int:
    """In UTF-16 units, the stricter of the two ways to count."""
    return len("\n".join(lines).encode("utf-16-le")) // 2


def split(card: Card) -> list[Card]:
    """A long card as several messages, split at blank lines, with its controls on the last."""
    pages: list[Sequence[str]] = []
    rest = card.lines
    while length(rest) > BODY_LIMIT:
        fits = next(end for end in range(len(rest), 0, -1) if length(rest[:end]) <= BODY_LIMIT)
        end = next((end for end in range(fits, 0, -1) if not rest[end]), fits)
        pages.append(rest[:end])
        rest = rest[end:]
    leading = [Card(card.title, page, tone=card.tone, private=card.private) for page in pages]
    return [*leading, replace(card, lines=rest)] if pages else [card]


def fit_blocks(blocks: Sequence[Sequence[str]], room: int) -> list[list[str]]:
    """Cut the longest blocks short until all fit. Each keeps its first line, and ends in a "…"."""
    kept = [list(block) for block in blocks]
    sizes = [length(block) for block in kept]
    while sum(sizes) + 3 * len(kept) > room:
        cuttable = [place for place, block in enumerate(kept) if len(block) > 1]
        if not cuttable:
            break
        longest = max(cuttable, key=sizes.__getitem__)
        kept[longest].pop()
        sizes[longest] = length(kept[longest])
    return [
        block if len(block) == len(whole) else [*block[:-1], f"{block[-1]} …"]
        for block, whole in zip(kept, blocks, strict=True)
    ]


def menus(
    prompt: str, name: str, options: Sequence[Option], *, least: int = 1, many: bool = False
) -> list[Menu]:
    """A battle's worth of options, side by side. Each id ends in the number of its part."""
    parts = [options[at : at + MENU_LIMIT] for at in range(0, len(options), MENU_LIMIT)]
    return [
        Menu(
            prompt if len(parts) == 1 else f"{prompt} (list {place + 1})",
            control_id(name, place),
            part,
            least,
            len(part) if many else 1,
        )
        for place, part in enumerate(parts)
    ]


def page_slice(page: int, size: int = MENU_LIMIT) -> slice:
    return slice(page * size, (page + 1) * size)


def page_buttons(name: str, page: int, total: int, size: int = MENU_LIMIT) -> list[Button]:
    turns = (("Previous", page - 1), ("Next", page + 1))
    return [Button(label, control_id(name, to)) for label, to in turns if 0 <= to * size < total]
