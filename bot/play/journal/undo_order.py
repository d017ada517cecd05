"""What stands in the way of an undo, since entries are undone latest first."""

from bot.play.core.context import Table
from bot.play.core.refusal import Refusal
from bot.store.entry import REDACTED, Entry
from bot.store.journal import Journal
from rules.beats import Doomed, Roused

_NAMED = 8
# Nobody undoes more than this by hand, and stopping here keeps a long journal cheap.
_FOLLOWED = 50


_EDITS = ("pregen", "paste", "import", "edit", "heal")


def is_fated(entry: Entry) -> bool:
    """Whether only a GM may take it back."""
    from_dice = bool(entry.dice) or "throw" in entry.asked
    grave = any(isinstance(beat, Roused | Doomed) for beat in entry.beats)
    return from_dice or grave or entry.kind == "night"


def is_kept_for_gm(table: Table, entry: Entry) -> bool:
    """Whether undoing it would edit, heal or delete a hero, where only a GM may."""
    if table.settings.sheet_edits != "gm":
        return False
    if entry.kind == "damage":
        target = entry.character_ids[0]
        return not table.store.sheets.get([target])[target].character.is_foe
    return entry.kind in _EDITS


def beyond_undo(table: Table, entries: list[Entry]) -> bool:
    sheets = table.store.sheets.get({who for each in entries for who in each.character_ids})
    redacted = any(REDACTED in touch.changes for each in entries for touch in each.touches)
    return redacted or any(sheet.deleted for sheet in sheets.values())


def require_clear_way(table: Table, number: int, entries: list[Entry]) -> None:
    later = _in_the_way(table.store.journal, entries)
    if not later:
        return
    since = f"Since #{number}, more has happened to the same character or battle"
    mend = f"mend it with {'/gm adjust, ' if table.is_gm else ''}/heal or /hero edit"
    if not table.is_gm and table.settings.sheet_edits == "gm":
        mend = "ask a GM to mend it"
    if len(later) > _FOLLOWED:
        raise Refusal(f"{since}, in over {_FOLLOWED} entries that would go first: {mend}.")
    if beyond_undo(table, later):
        raise Refusal(f"{since}, and a deletion or erasure bars the way back: {mend}.")
    own = all(
        each.user_id == table.caller.user_id and not (is_fated(each) or is_kept_for_gm(table, each))
        for each in later
    )
    first = "first undo" if own or table.is_gm else "ask a GM to first undo"
    named = ", then ".join(f"#{each.number}" for each in later[:_NAMED])
    if later[_NAMED:]:
        raise Refusal(f"{since}: {mend}, or {first} {len(later)} entries: {named} and so on.")
    raise Refusal(f"{since}: {first} {named}, or {mend}.")


def _in_the_way(journal: Journal, entries: list[Entry]) -> list[Entry]:
    """What must be undone first, and what is in the way of that, latest first."""
    seen = {each.number for each in entries}
    most = len(seen) + _FOLLOWED + 1
    found: list[Entry] = []
    while entries and len(found) <= _FOLLOWED:
        # What follows a thing's earliest touch covers its later ones.
        earliest = {
            (touch.thing, touch.id): each.number
            for each in reversed(entries)
            for touch in each.touches
            if touch.thing != "stance"
        }
        later = {n for thing, at in earliest.items() for n in journal.live_after(*thing, at, most)}
        entries = journal.load(later - seen)
        seen |= later
        found += entries
    return sorted(found, key=lambda each: each.number, reverse=True)
