"""What an entry changed on a sheet, as "before → after"."""

from collections.abc import Callable
from typing import Any

from bot.cards.core.words import dotted, escape, listed, mention, signed, so_many
from bot.formats.gear_words import gains
from bot.formats.labels import label_of
from bot.play.core.entry_view import EntryView
from bot.store.entry import EXISTS, REDACTED
from rules.copying import amended
from rules.scores import Score

_BASE_OF_PATHOS = {
    "stamina": "Stamina",
    "animism": "Animism",
    "deeds": "deeds (the 1st, 11th, 21st and so on)",
}
_STATES = {
    "berserker": "a berserker",
    "barbarian": "a barbarian",
    "ally": "an ally",
    "prelude_done": "past the prelude",
}


def pathos_line(view: EntryView, character_id: int, *, fresh: bool) -> str:
    """Say how an entry moved Pathos. It is worked out from other scores, so no change tells it."""
    hero, changes = view.cast[character_id].character, view.fields_of(character_id)
    moved = {field: changes[field] for field in _BASE_OF_PATHOS if field in changes}
    if hero.is_foe or EXISTS in changes:
        return ""
    before = amended(hero, {field: old for field, (old, _) in moved.items()})
    after = amended(hero, {field: new for field, (_, new) in moved.items()})
    shift = after.base_pathos - before.base_pathos
    if not shift:
        return ""
    line = f"Pathos {signed(shift)}"
    if fresh:
        line += f" (now {hero.score(Score.PATHOS)})"
    if view.kind == "end":
        return f"{line}, for that deed."
    causes = " and ".join(_BASE_OF_PATHOS[field] for field in moved)
    return f"{line}, since it counts {causes}."


def changes_line(view: EntryView, character_id: int, *, gm: bool) -> str:
    """All that an entry changed on one sheet, on one line."""
    changes = dict(view.fields_of(character_id))
    if EXISTS in changes:
        if view.kind == "undo":
            return "Removed from the table."
        return ""
    if view.cast[character_id].character.is_foe and not gm:
        return ""
    changes.pop(REDACTED, None)
    changes.pop("hidden", None)
    if view.kind != "edit":
        changes.pop("prelude_done", None)
    return dotted(*(change_words(field, *change) for field, change in changes.items()))


def change_words(field: str, before: Any, after: Any) -> str:
    """One field's change, such as "Wounds 2 → 5", from its values as the journal stores them."""
    if field in _GEAR_CHANGES:
        return dotted(*_GEAR_CHANGES[field](before, after))
    if field == "notes":
        return "Notes rewritten"
    if field == "owner_id":
        return f"Now played by {mention(after)}, in place of {mention(before)}"
    if field == "rage" and not (before and after):
        if after:
            return "Now raging"
        return "No longer raging"
    if isinstance(after, bool):
        state = _STATES.get(field, field)
        if after:
            return f"Now {state}"
        return f"No longer {state}"
    return f"{label_of(field)} {escape(str(before))} → {escape(str(after))}"


def _people(_before: Any, after: Any) -> list[str]:
    if after:
        return [f"People: {escape(after)}"]
    return ["People removed"]


def _weapons(before: Any, after: Any) -> list[str]:
    old = {each["name"]: each for each in before}
    gone = [escape(name) for name in old if all(name != each["name"] for each in after)]
    told = []
    if gone:
        told.append(f"Drops {listed(gone)}")
    for place, weapon in enumerate(after):
        words = f"{escape(weapon['name'])} (damage {weapon['damage']}, {_skill(weapon)})"
        was = old.get(weapon["name"])
        if place == 0 and (not before or before[0]["name"] != weapon["name"]):
            told.append(f"Takes in hand {words}")
        elif was is None:
            told.append(f"Now carries {words}")
        elif was != weapon:
            told.append(f"Now {words}, was damage {was['damage']}, {_skill(was)}")
    return told or ["Weapons put in another order"]


def _skill(weapon: Any) -> str:
    return weapon["skill"] or "no edge"


def _armour(before: Any, after: Any) -> list[str]:
    if not after:
        return [f"Takes off {_armour_name(before)}"]
    if not before:
        return [f"Wears {_armour_name(after)}"]
    return [f"Wears {_armour_name(after)}, in place of {_armour_name(before)}"]


def _armour_name(armour: Any) -> str:
    return f"{escape(armour['name'])} (protection {armour['protection']})"


def _skills(before: Any, after: Any) -> list[str]:
    lost = [escape(name) for name in before if name not in after]
    gained = [escape(name) for name in after if name not in before]
    told = []
    if lost:
        told.append(f"No longer skilled in {listed(lost)}")
    if gained:
        told.append(f"Now skilled in {listed(gained)}")
    return told or ["Skills put in another order"]


def _items(before: Any, after: Any) -> list[str]:
    moved, held = gains("items", before, after), gains("items", None, after)

    def words(name: str) -> str:
        amount = escape(so_many(name, abs(moved[name])))
        if name in held and held[name] != moved[name]:
            return f"{amount} (now {held[name]:,})"
        return amount

    gained = [words(name) for name in moved if moved[name] > 0]
    lost = [words(name) for name in moved if moved[name] < 0]
    told = []
    if gained:
        told.append(f"Gains {listed(gained, most=10)}")
    if lost:
        told.append(f"Loses {listed(lost, most=10)}")
    return told or ["Items put in another order"]


_GEAR_CHANGES: dict[str, Callable[[Any, Any], list[str]]] = {
    "people": _people,
    "weapons": _weapons,
    "armour": _armour,
    "skills": _skills,
    "items": _items,
}
