"""Old entries, as far as the caller may see them: for the log, Peek and Reveal."""

from collections.abc import Mapping
from dataclasses import replace

from bot.play.core.context import Table
from bot.play.core.entry_view import Account
from bot.play.core.game import reads, writes
from bot.play.core.refusal import Refusal
from bot.play.rolls.actions import Action, live_origin, recall
from bot.store.entry import Entry
from bot.store.sheets import Sheet


def accounts(table: Table, entries: list[Entry]) -> list[Account]:
    ids = {who for entry in entries for who in entry.character_ids}
    cast = table.store.sheets.get(ids) if ids else {}
    hidden = still_secret(table, entries)
    origins = table.store.journal.load({each.origin for each in entries if each.number in hidden})
    own = {each.number for each in origins if each.user_id == table.caller.user_id}
    return [
        Account(_emptied(entry), {}, table.is_gm, hidden=True, veiled=True)
        if entry.number in hidden and not (table.is_gm or entry.origin in own)
        else Account(entry, cast, table.is_gm, hidden=entry.number in hidden)
        for entry in entries
    ]


def listed_accounts(table: Table, entries: list[Entry]) -> list[Account]:
    """Of another's secret, only the roll is listed, and only if the channel was told of it.

    A burn or an overreach, even veiled, would tell that the die failed.
    """
    found = accounts(table, entries)
    veiled = [entry for entry, account in zip(entries, found, strict=True) if account.veiled]
    cast = table.store.sheets.get({who for entry in veiled for who in entry.character_ids})
    unlisted = {e.number for e in veiled if e.origin != e.number or not left_a_stub(e, cast)}
    return [account for account in found if account.entry.number not in unlisted]


def left_a_stub(secret: Entry, cast: Mapping[int, Sheet]) -> bool:
    """A GM's secret roll leaves none."""
    if "by_gm" in secret.asked:
        return not secret.asked["by_gm"]
    # Release 1.0.0 did not note it, but only a GM rolls for a foe or for another's hero.
    sheets = (cast[who] for who in secret.character_ids)
    return all(s.owner_id == secret.user_id and not s.character.is_foe for s in sheets)


def still_secret(table: Table, entries: list[Entry]) -> set[int]:
    secrets = [entry for entry in entries if entry.secret]
    followers = table.store.journal.children({entry.origin for entry in secrets})
    revealed = {entry.parent for entry in followers if entry.kind == "reveal"}
    return {entry.number for entry in secrets if entry.origin not in revealed}


def _emptied(entry: Entry) -> Entry:
    return replace(entry, kind="roll", text="", asked={}, parts=(), touches=())


def _whole(table: Table, entry: Entry) -> Action | Account:
    if entry.kind in ("check", "pray"):
        return recall(table, entry.number)
    return accounts(table, [entry])[0]


@reads
def peek(table: Table, number: int) -> Action | Account:
    table.require_gm("peek")
    return _whole(table, live_origin(table, number))


@reads
def look(table: Table, number: int) -> Action | Account:
    """For redrawing a card that the channel has seen."""
    return _whole(table, live_origin(table, number))


@writes
def reveal(table: Table, number: int) -> tuple[Action | Account, list[Account]]:
    """The roll, and the overreach that was used on it in secret, if one was."""
    entry = live_origin(table, number)
    if entry.user_id != table.caller.user_id:
        table.require_gm("reveal another's roll")
    if not still_secret(table, [entry]):
        raise Refusal("That roll has been revealed already: see /log.")
    table.record("reveal", parent=entry.number)
    prices = [e for e in table.store.journal.children([entry.number]) if e.kind == "overreach"]
    return _whole(table, entry), accounts(table, prices)
