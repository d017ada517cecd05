"""/undo."""

from dataclasses import replace

from bot.play.account import Account, Step
from bot.play.game import reads, writes
from bot.play.recollection import accounts, still_secret
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.store.battles import Battle
from bot.store.entry import EXISTS, Entry, Touch
from rules.beats import Roused

_FINAL = {
    "undo": "an undo: do the thing again instead",
    "reveal": "a reveal: undo the roll itself instead",
    "delete": "a deletion: bring the hero back with /hero import or /hero paste",
    "erase": "an erasure: what it removed is gone, so make it anew",
    "settings": "a change of settings: set them back with /table settings",
}


@reads
def preview(table: Table, number: int | None) -> Account:
    number = number or table.store.journal.latest_by(table.caller.user_id)
    if number is None:
        raise Refusal("You have nothing to undo: to name an entry, find its number in /log.")
    return accounts(table, [_undoable(table, number)])[0]


@writes
def undo(table: Table, number: int) -> tuple[Account, Account]:
    """The undo's own entry, and the one that it took back."""
    entry = _undoable(table, number)
    sheets = table.store.sheets.get(entry.character_ids)
    steps, battles = [], []
    for touch in entry.touches:
        if touch.thing == "battle":
            battles.append(_battle_before(table, touch))
        else:
            sheet = sheets[touch.id]
            made = EXISTS in touch.changes
            steps.append(Step(sheet, sheet.gone() if made else sheet.with_fields(touch.before())))
    table.store.journal.mark_undone(number)
    secret = bool(still_secret(table, [entry]))
    account = table.record("undo", *steps, battles=battles, parent=number, secret=secret)
    return account, Account(entry, sheets, table.is_gm, secret)


def _undoable(table: Table, number: int) -> Entry:
    entry = table.store.journal.get(number)
    if entry is None:
        raise Refusal(f"There is no entry #{number}: find the number in /log.")
    if entry.user_id != table.caller.user_id:
        table.require_gm("undo another's entry")
    if entry.kind in _FINAL:
        raise Refusal(f"#{number} cannot be undone, being {_FINAL[entry.kind]}.")
    if entry.undone:
        raise Refusal(f"#{number} has been undone already: see /log.")
    if entry.dice or entry.kind == "night" or any(isinstance(b, Roused) for b in entry.beats):
        table.require_gm(f"undo #{number}, or any roll, rite, fury or nightfall")
    if any(sheet.deleted for sheet in table.store.sheets.get(entry.character_ids).values()):
        raise Refusal(f"A character in #{number} has been deleted: mend the rest with /gm adjust.")
    latest = (table.store.journal.latest_for(touch.thing, touch.id) for touch in entry.touches)
    if (later := max(filter(None, latest), default=number)) != number:
        raise Refusal(f"#{later} came after #{number} and builds on it: undo #{later} first.")
    return entry


def _battle_before(table: Table, touch: Touch) -> tuple[Battle, Battle]:
    battle = table.store.battles.get(touch.id)
    if battle is None:
        raise LookupError(f"the journal names battle {touch.id}, which is not stored")
    if EXISTS in touch.changes:
        return battle, replace(battle, over=True)
    under_way = table.store.battles.under_way()
    if battle.over and any(other.channel_id == battle.channel_id for other in under_way):
        raise Refusal("Another battle has begun in that channel: undo its start, or end it, first.")
    return battle, battle.with_fields(touch.before())
