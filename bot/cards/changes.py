"""What an entry changed on a sheet, as "before → after"."""

from typing import Any

from bot.cards.words import dotted, escape, mention
from bot.formats.labels import label_of
from bot.play.account import Account
from bot.store.entry import EXISTS


def changes_line(account: Account, character_id: int, *, gm: bool) -> str:
    entry = account.entry
    touched = (t for t in entry.touches if t.thing == "character" and t.id == character_id)
    changes = dict(next((touch.changes for touch in touched), {}))
    if EXISTS in changes:
        return "Removed from the table." if entry.kind == "undo" else ""
    if account.cast[character_id].character.is_foe and not gm:
        return ""
    if entry.kind != "edit":
        changes.pop("prelude_done", None)
    return dotted(*(_change(field, *change) for field, change in changes.items()))


def _change(field: str, before: Any, after: Any) -> str:
    if field == "notes":
        return "Notes rewritten"
    if field == "owner_id":
        return f"Player {mention(before)} → {mention(after)}"
    return f"{label_of(field)} {_value(before)} → {_value(after)}"


def _value(value: Any) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else escape(str(value))
