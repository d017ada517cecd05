"""/undo."""

from dataclasses import dataclass, replace

from bot.play.calls.calls import Call, gather
from bot.play.core.context import Table
from bot.play.core.entry_view import Account, Step
from bot.play.core.game import reads, writes
from bot.play.core.guard import Confirmed, Question, guard
from bot.play.core.limits import NameTaken
from bot.play.core.lookup import active_hero, successor
from bot.play.core.refusal import Refusal
from bot.play.heroes.heroes import open_swap
from bot.play.journal.undo_order import beyond_undo, is_fated, is_kept_for_gm, require_clear_way
from bot.play.rolls.actions import Action, recall
from bot.play.rolls.secrets import accounts, left_a_stub, still_secret
from bot.store.battles import Battle
from bot.store.entry import EXISTS, Entry, Touch
from bot.store.sheets import Sheet
from rules.scores import Score

_FINAL = {
    "undo": "an undo: do the thing again instead",
    "reveal": "a reveal: undo the roll itself instead",
    "delete": "a deletion: bring the hero back with /hero import or /hero paste",
    "erase": "an erasure: what it removed is gone, so make it anew",
    "settings": "a change of settings: set them back with /table settings",
}


@dataclass(frozen=True, slots=True)
class UndoQuestion(Question):
    # The entry, and then all that came of it.
    accounts: list[Account]
    # Those whom it made, and who will be gone for good.
    unmade: list[Sheet]


@dataclass(frozen=True, slots=True)
class Undone:
    undo: Account
    original: Account
    # A burn and a call's answer are drawn over an earlier card, which is now needed again.
    restored: Action | Call | None
    unmade: list[Sheet]
    now_active: Sheet | None
    # The favoured pillar, if this has reopened a new hero's swap.
    swap: Score | None
    # Whether the channel never knew of what was undone.
    unseen: bool


@reads
def preview(table: Table, number: int | None) -> UndoQuestion:
    if number:
        return _question(table, number, None)
    latest = table.store.journal.latest_by(table.caller.user_id)
    if latest is None:
        raise Refusal("You have nothing to undo: to name an entry, find its number in /log.")
    try:
        return _question(table, latest, None)
    except Refusal as refusal:
        raise Refusal(
            f"Your own latest entry is #{latest}; if you meant another, give /undo the number "
            f"at the foot of its card. {refusal}"
        ) from None


def _question(table: Table, number: int, confirmed: Confirmed) -> UndoQuestion:
    entries = _undoable(table, number)
    sheets = table.store.sheets.get({who for entry in entries for who in entry.character_ids})
    touched = [sheets[who] for who in sorted(sheets)]
    stamp = guard(table, confirmed, touched, *(entry.number for entry in entries))
    made = [t.id for t in entries[0].touches if t.thing == "character" and EXISTS in t.changes]
    return UndoQuestion(stamp, accounts(table, entries), [sheets[who] for who in made])


@writes
def undo(table: Table, number: int, confirmed: str = "") -> Undone:
    unmade = _question(table, number, confirmed).unmade
    entries = _undoable(table, number)
    was_active = active_hero(table, unmade[0].owner_id) if unmade else None
    now = table.store.sheets.get({who for entry in entries for who in entry.character_ids})
    then: dict[int, Sheet] = {}
    battles = []
    for entry in reversed(entries):
        table.store.journal.mark_undone(entry.number)
        for touch in entry.touches:
            if touch.thing == "character":
                sheet = then.get(touch.id, now[touch.id])
                made = EXISTS in touch.changes
                then[touch.id] = sheet.gone() if made else sheet.with_fields(touch.before())
            else:
                battles.append(_battle_before(table, touch))
    first = entries[0]
    secret = bool(still_secret(table, [first]))
    steps = (Step(now[who], sheet) for who, sheet in then.items())
    asked = {"battle": first.battle} if first.battle else {}
    try:
        account = table.record(
            "undo", *steps, battles=battles, asked=asked, parent=number, secret=secret
        )
    except NameTaken as taken:
        raise Refusal(
            f"The name {taken.name} is taken again: rename its holder with /hero edit."
        ) from None
    alone = account.sheet if len(then) == 1 and not unmade else None
    origin = table.store.journal.get(first.origin) if secret else None
    return Undone(
        account,
        Account(first, now, table.is_gm, secret),
        _restored(table, first),
        unmade,
        successor(table, was_active),
        open_swap(table, alone) if alone else None,
        unseen=origin is not None and not left_a_stub(origin, now),
    )


def _restored(table: Table, entry: Entry) -> Action | Call | None:
    if entry.parent is None or entry.kind in ("overreach", "damage"):
        return None
    if entry.kind != "burn":
        return gather(table, entry.parent)
    action = recall(table, entry.parent)
    call = action.account.entry.parent
    return gather(table, call) if call else action


def _undoable(table: Table, number: int) -> list[Entry]:
    """The entry and, if it is a call, all that came of it, oldest first."""
    journal = table.store.journal
    entry = journal.get(number)
    if entry is None:
        raise Refusal(f"There is no entry #{number}: find the number in /log.")
    _require_right(table, entry)
    answers = journal.children([number]) if entry.kind == "call" else []
    entries = [entry, *answers, *journal.children(answer.number for answer in answers)]
    entries = sorted((each for each in entries if each.kind != "undo"), key=lambda e: e.number)
    if answers:
        table.require_gm("undo a call that has been answered")

    if beyond_undo(table, entries):
        raise Refusal(f"Part of #{number} has been deleted or erased: use /hero edit for the rest.")
    require_clear_way(table, number, entries)
    return entries


def _require_right(table: Table, entry: Entry) -> None:
    number = entry.number
    if entry.user_id != table.caller.user_id:
        table.require_gm("undo another's entry")
    if entry.kind in _FINAL:
        raise Refusal(f"#{number} cannot be undone, being {_FINAL[entry.kind]}.")
    if entry.undone:
        raise Refusal(f"#{number} has been undone already: see /log.")
    if is_fated(entry):
        table.require_gm(f"undo #{number}, or any roll, rite, fury or nightfall")
    if is_kept_for_gm(table, entry):
        table.require_gm(f"undo #{number}, or edit, heal or delete a hero, at this table")


def _battle_before(table: Table, touch: Touch) -> tuple[Battle, Battle]:
    battle = table.store.battles.get(touch.id)
    if battle is None:
        raise LookupError(f"the journal names battle {touch.id}, which is not stored")
    if EXISTS in touch.changes:
        return battle, replace(battle, over=True)
    under_way = table.store.battles.under_way() if "over" in touch.changes else []
    if any(other.channel_id == battle.channel_id for other in under_way):
        raise Refusal("Another battle has begun in that channel: undo its start, or end it, first.")
    return battle, battle.with_fields(touch.before())
