"""Old entries, as far as the caller may see them: for the log, Peek and Reveal."""

from collections.abc import Mapping
from dataclasses import replace

from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import reads, writes
from bot.play.core.refusal import Refusal
from bot.play.rolls.actions import Action, load_action, load_origin
from bot.store.entry import Entry
from bot.store.sheets import Sheet


def entry_views(ctx: GameContext, entries: list[Entry]) -> list[EntryView]:
    ids = {who for entry in entries for who in entry.character_ids}
    cast = ctx.store.sheets.get(ids) if ids else {}
    hidden = still_secret(ctx, entries)
    origins = ctx.store.journal.load({each.origin for each in entries if each.number in hidden})
    own = {each.number for each in origins if each.user_id == ctx.caller.user_id}
    return [
        EntryView(_emptied(entry), {}, ctx.is_gm, hidden=True, redacted=True)
        if entry.number in hidden and not (ctx.is_gm or entry.origin in own)
        else EntryView(entry, cast, ctx.is_gm, hidden=entry.number in hidden)
        for entry in entries
    ]


def listed_views(ctx: GameContext, entries: list[Entry]) -> list[EntryView]:
    """Of another's secret, only the roll is listed, and only if the channel was told of it.

    A burn or an overreach, even veiled, would tell that the die failed.
    """
    found = entry_views(ctx, entries)
    redacted = [entry for entry, view in zip(entries, found, strict=True) if view.redacted]
    cast = ctx.store.sheets.get({who for entry in redacted for who in entry.character_ids})
    unlisted = {e.number for e in redacted if e.origin != e.number or not left_a_stub(e, cast)}
    return [view for view in found if view.entry.number not in unlisted]


def left_a_stub(secret: Entry, cast: Mapping[int, Sheet]) -> bool:
    """A GM's secret roll leaves none."""
    if "by_gm" in secret.asked:
        return not secret.asked["by_gm"]
    # Release 1.0.0 did not note it, but only a GM rolls for a foe or for another's hero.
    sheets = (cast[who] for who in secret.character_ids)
    return all(s.owner_id == secret.user_id and not s.character.is_foe for s in sheets)


def still_secret(ctx: GameContext, entries: list[Entry]) -> set[int]:
    secrets = [entry for entry in entries if entry.secret]
    followers = ctx.store.journal.children({entry.origin for entry in secrets})
    revealed = {entry.parent for entry in followers if entry.kind == "reveal"}
    return {entry.number for entry in secrets if entry.origin not in revealed}


def _emptied(entry: Entry) -> Entry:
    return replace(entry, kind="roll", text="", asked={}, parts=(), changes=())


def _whole(ctx: GameContext, entry: Entry) -> Action | EntryView:
    if entry.kind in ("check", "pray"):
        return load_action(ctx, entry.number)
    return entry_views(ctx, [entry])[0]


@reads
def peek(ctx: GameContext, number: int) -> Action | EntryView:
    ctx.require_gm("peek")
    return _whole(ctx, load_origin(ctx, number))


@reads
def look(ctx: GameContext, number: int) -> Action | EntryView:
    """For redrawing a card that the channel has seen."""
    return _whole(ctx, load_origin(ctx, number))


@writes
def reveal(ctx: GameContext, number: int) -> tuple[Action | EntryView, list[EntryView]]:
    """The roll, and the overreach that was used on it in secret, if one was."""
    entry = load_origin(ctx, number)
    if entry.user_id != ctx.caller.user_id:
        ctx.require_gm("reveal another's roll")
    if not still_secret(ctx, [entry]):
        raise Refusal("That roll has been revealed already: see /log.")
    ctx.record("reveal", parent=entry.number)
    prices = [e for e in ctx.store.journal.children([entry.number]) if e.kind == "overreach"]
    return _whole(ctx, entry), entry_views(ctx, prices)
