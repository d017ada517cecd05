"""/privacy: what is kept, and erasing it."""

import re
from dataclasses import dataclass, replace

from bot.formats.gear_words import NAMED_GEAR, without_names
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import reads, writes
from bot.play.core.guard import Question, Stale, guard, is_stamp
from bot.play.core.limits import free_names
from bot.play.core.refusal import Refusal
from bot.store.erasure import UserText
from bot.store.guild import TableSettings
from bot.store.kinds import EraseDetails
from bot.store.sheets import Sheet
from rules.ready_made import READY_MADE


@dataclass(frozen=True, slots=True)
class StoredData:
    sheets: list[Sheet]
    entries: int
    anything: bool
    manages_server: bool


@dataclass(frozen=True, slots=True)
class EraseQuestion(Question):
    kept: StoredData


@dataclass(frozen=True, slots=True)
class EraseServerQuestion(Question):
    pass


@reads
def kept(ctx: GameContext) -> StoredData:
    return _kept(ctx)


def _kept(ctx: GameContext) -> StoredData:
    user_id, erasure = ctx.caller.user_id, ctx.store.erasure
    sheets, entries = ctx.store.sheets.owned_by(user_id), erasure.count_entries(user_id)
    anything = (
        sheets or entries or erasure.count_drafts_and_choices(user_id)
    ) or erasure.ever_owned_by(user_id)
    return StoredData(sheets, entries, bool(anything), ctx.caller.manages_server)


@reads
def ask_to_erase(ctx: GameContext) -> EraseQuestion:
    found = _kept(ctx)
    return EraseQuestion(guard(ctx, None, found.sheets, found.entries), found)


@writes
def erase_mine(ctx: GameContext, confirmed: str) -> EntryView:
    store, user_id = ctx.store, ctx.caller.user_id
    found = _kept(ctx)
    if not found.anything:
        raise Refusal("Nothing of yours is kept in this server, so there is nothing more to do.")
    guard(ctx, confirmed, found.sheets, found.entries)
    once_theirs = store.sheets.get(store.erasure.ever_owned_by(user_id)).values()
    erased = [*found.sheets, *(sheet for sheet in once_theirs if sheet.deleted)]
    for sheet in erased:
        store.sheets.save(sheet, sheet.gone(keep_name=False))
    words = [each for each in store.erasure.text_by(user_id) if not _is_ready_made(each)]
    for each in words:
        _restore_text(ctx, each)
    store.erasure.redact(user_id, [sheet.id for sheet in erased], words)
    return ctx.record("erase", details=EraseDetails(server=False), anonymous=True)


def _is_ready_made(words: UserText) -> bool:
    """Such as "Eteus 2": a name that the bot gave, and nobody typed."""
    return words.field == "name" and re.sub(r" \d+$", "", words.after) in READY_MADE


def _restore_text(ctx: GameContext, words: UserText) -> None:
    """Where the words still stand, on a battle or another's sheet, put back what was there."""
    store = ctx.store
    if words.thing == "battle":
        if battle := store.battles.get(words.id):
            store.battles.save(replace(battle, name=""))
        return
    sheet = store.sheets.get([words.id])[words.id]
    if words.field in NAMED_GEAR:
        if not sheet.deleted:
            gear = without_names(words.field, sheet.fields()[words.field], [words.after])
            store.sheets.save(sheet, sheet.with_fields({words.field: gear}))
        return
    if getattr(sheet.character, words.field) != words.after:
        return
    if sheet.deleted:
        store.sheets.save(sheet, sheet.gone(keep_name=False))
    elif words.field == "name":
        name = next(free_names(store, words.before or "Nameless"))
        store.sheets.save(sheet, sheet.with_fields({"name": name}))
    else:
        store.sheets.save(sheet, sheet.with_fields({words.field: words.before or ""}))


@reads
def ask_to_erase_server(ctx: GameContext) -> EraseServerQuestion:
    _require_manager(ctx)
    return EraseServerQuestion(guard(ctx, None, (), ctx.store.last_entry))


@writes
def erase_server(ctx: GameContext, confirmed: str) -> EntryView:
    _require_manager(ctx)
    guard(ctx, confirmed, (), ctx.store.last_entry)
    journal = ctx.store.journal
    for oldest in journal.load(journal.page(0, 1, older=False)):
        if (
            not is_stamp(confirmed)
            and isinstance(oldest.details, EraseDetails)
            and oldest.number > int(confirmed)
        ):
            raise Stale
    # The count of entries goes on, so that an old button can never name a new entry.
    ctx.store.erasure.clear()
    ctx.store.save_settings(TableSettings())
    return ctx.record("erase", details=EraseDetails(server=True), anonymous=True)


def _require_manager(ctx: GameContext) -> None:
    if not ctx.caller.manages_server:
        raise Refusal("Erasing the server's data takes Manage Server: ask someone who has it.")
