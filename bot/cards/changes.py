"""What an entry changed on a sheet, as "before → after"."""

from typing import Any

from bot.cards.words import dotted, escape, mention
from bot.formats.labels import label_of
from bot.play.account import Account
from bot.store.entry import EXISTS, REDACTED


def changes_line(account: Account, character_id: int, *, gm: bool) -> str:
    entry = account.entry
    touched = (t for t in entry.touches if t.thing == "character" and t.id == character_id)
    changes = dict(next((touch.changes for touch in touched), {}))
    if EXISTS in changes:
        return "Removed from the table." if entry.kind == "undo" else ""
    if account.cast[character_id].character.is_foe and not gm:
        return ""
    changes.pop(REDACTED, None)
    if entry.kind != "edit":
        changes.pop("prelude_done", None)
    return dotted(*(_change(field, *change) for field, change in changes.items()))


def _change(field: str, before: Any, after: Any) -> str:
    if field == "notes":
        return "Notes rewritten"
    if field == "owner_id":
        return f"Now played by {mention(after)}, in place of {mention(before)}"
    if isinstance(after, bool):
        state = {
            "berserker": "a berserker",
            "barbarian": "a barbarian",
            "prelude_done": "past the prelude",
        }
        return f"{'Now' if after else 'No longer'} {state.get(field, field)}"
    return f"{label_of(field)} {escape(str(before))} → {escape(str(after))}"
