"""What players learn of a foe, and which foes look alike to them."""

import re
from collections.abc import Callable, Hashable, Iterable

from bot.store.sheets import Sheet
from rules.battle.fighter import Fighter
from rules.character import Character


def condition(foe: Character) -> str:
    """All that players learn of a foe's hit points."""
    if foe.down:
        return "down"
    if 2 * foe.hit_points <= foe.full_hit_points:
        return "badly wounded"
    return "wounded" if foe.wounds else "unhurt"


def state_of(foe: Fighter) -> str:
    """How a foe in a battle looks to the players."""
    if foe.standing and foe.stance.reeling:
        return f"{condition(foe.character)}, reeling"
    if foe.standing and foe.stance.unguarded:
        return f"{condition(foe.character)}, off guard"
    return foe.withdrawn or condition(foe.character)


def unnumbered(name: str) -> str:
    """What foes who were made together have in common: "Wolf", for "Wolf 3"."""
    return re.sub(r" \d+$", "", name)


def crowds(
    sheets: Iterable[Sheet], state: Callable[[Sheet], Hashable] = lambda _: None
) -> list[list[Sheet]]:
    """Like foes of one side in the same state, together. Each hero is alone."""
    alike: dict[Hashable, list[Sheet]] = {}
    for sheet in sheets:
        foe = sheet.character
        key: Hashable = sheet.id
        if foe.is_foe:
            key = unnumbered(sheet.name), foe.ally, state(sheet)
        alike.setdefault(key, []).append(sheet)
    return list(alike.values())


def crowd_name(crowd: list[Sheet]) -> str:
    """Such as "Spearman ×12". One alone keeps its own name."""
    if len(crowd) > 1:
        return f"{unnumbered(crowd[0].name)} ×{len(crowd)}"
    return crowd[0].name
