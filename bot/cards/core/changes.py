"""What an entry changed on a sheet, as "before → after"."""

from typing import Any

from bot.cards.core.words import dotted, escape, mention
from bot.formats.labels import label_of
from bot.play.core.entry_view import EntryView
from bot.store.entry import EXISTS, REDACTED
from rules.character import amended
from rules.scores import Score

_BASE_OF_PATHOS = {
    "stamina": "Stamina",
    "animism": "Animism",
    "deeds": "deeds (the 1st, 11th, 21st and so on)",
}


def pathos_line(view: EntryView, character_id: int, *, fresh: bool) -> str:
    """Pathos is not stored but worked out, so no beat or change tells that it moved."""
    hero, changes = view.cast[character_id].character, view.fields_of(character_id)
    moved = {field: changes[field] for field in _BASE_OF_PATHOS if field in changes}
    if hero.is_foe or EXISTS in changes:
        return ""
    before, after = (
        amended(hero, {field: pair[side] for field, pair in moved.items()}) for side in (0, 1)
    )
    if not (shift := after.base_pathos - before.base_pathos):
        return ""
    causes = " and ".join(_BASE_OF_PATHOS[field] for field in moved)
    now = f" (now {hero.score(Score.PATHOS)})" if fresh else ""
    why = "for that deed" if view.kind == "end" else f"since it counts {causes}"
    return f"Pathos {shift:+}{now}, {why}.".replace("-", "−")


def changes_line(view: EntryView, character_id: int, *, gm: bool) -> str:
    changes = dict(view.fields_of(character_id))
    if EXISTS in changes:
        return "Removed from the table." if view.kind == "undo" else ""
    if view.cast[character_id].character.is_foe and not gm:
        return ""
    changes.pop(REDACTED, None)
    changes.pop("hidden", None)
    if view.kind != "edit":
        changes.pop("prelude_done", None)
    return dotted(*(_change(field, *change) for field, change in changes.items()))


def _change(field: str, before: Any, after: Any) -> str:
    if field == "notes":
        return "Notes rewritten"
    if field == "owner_id":
        return f"Now played by {mention(after)}, in place of {mention(before)}"
    if field == "rage" and not (before and after):
        return "Now raging" if after else "No longer raging"
    if isinstance(after, bool):
        state = {
            "berserker": "a berserker",
            "barbarian": "a barbarian",
            "prelude_done": "past the prelude",
        }
        return f"{'Now' if after else 'No longer'} {state.get(field, field)}"
    return f"{label_of(field)} {escape(str(before))} → {escape(str(after))}"
