"""Old entries, as far as the caller may see them: for the log, Peek and Reveal."""

from dataclasses import replace

from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, RedactedEntry, Step
from bot.play.core.game import reads, writes
from bot.play.core.policy import origin_of, policy_of
from bot.play.core.refusal import Refusal
from bot.play.rolls.actions import Action, load_action, load_origin
from bot.store.entry import Entry


def entry_views(ctx: GameContext, entries: list[Entry]) -> list[EntryView]:
    """These entries whole, secrets included. For what the caller may see, use `listed_views`."""
    ids = {who for entry in entries for who in entry.cast_ids}
    cast = ctx.store.sheets.get(ids) if ids else {}
    hidden = still_secret(ctx, entries)
    return [
        EntryView.of(each, cast, for_gm=ctx.is_gm, hidden=each.number in hidden) for each in entries
    ]


def listed_views(ctx: GameContext, entries: list[Entry]) -> list[EntryView | RedactedEntry]:
    """These entries as the caller's /log lists them.

    Another player's secret roll is listed redacted. Its burn or overreach is left out, since that
    would tell that the die failed. So are a GM's secrets and files, and all of a hidden foe.
    """
    views = entry_views(ctx, entries)
    origins = ctx.store.journal.load({origin_of(view) for view in views if view.hidden})
    own = {each.number for each in origins if each.user_id == ctx.caller.user_id}
    listed: list[EntryView | RedactedEntry] = []
    for view in views:
        parts = tuple(p for p in view.parts if not p.character_id or ctx.can_see(view.sheet_of(p)))
        if view.parts and not parts:
            continue
        if policy_of(view).is_for_gms and not ctx.is_gm:
            continue
        if not view.hidden or ctx.is_gm or origin_of(view) in own:
            listed.append(replace(view, parts=parts))
        elif origin_of(view) == view.number and not view.details.by_gm:
            listed.append(RedactedEntry(view.number, view.at, view.undone))
    return listed


def still_secret(ctx: GameContext, entries: list[Entry]) -> set[int]:
    """The numbers of those of these entries that have not been revealed."""
    secrets = [entry for entry in entries if entry.secret]
    followers = ctx.store.journal.children({origin_of(entry) for entry in secrets})
    revealed = {entry.parent for entry in followers if entry.kind == "reveal"}
    return {entry.number for entry in secrets if origin_of(entry) not in revealed}


def _whole(ctx: GameContext, entry: Entry) -> Action | EntryView:
    if policy_of(entry).is_action:
        return load_action(ctx, entry.number)
    return entry_views(ctx, [entry])[0]


@reads
def peek(ctx: GameContext, number: int) -> Action | EntryView:
    """Look at a roll with all its numbers, as a GM."""
    ctx.require_gm("peek")
    return _whole(ctx, load_origin(ctx, number))


@reads
def load(ctx: GameContext, number: int) -> Action | EntryView:
    """Read a roll again, to redraw a card that the channel has seen."""
    return _whole(ctx, load_origin(ctx, number))


@writes
def reveal(ctx: GameContext, number: int) -> tuple[Action | EntryView, list[EntryView]]:
    """Make a secret roll public, and return it with any overreach that was used on it."""
    entry = load_origin(ctx, number)
    if entry.user_id != ctx.caller.user_id:
        ctx.require_gm("reveal another's roll")
    if not still_secret(ctx, [entry]):
        raise Refusal("That roll has been revealed already: see /log.")
    overreaches = [e for e in ctx.store.journal.children([entry.number]) if e.kind == "overreach"]
    cast = ctx.store.sheets.get(
        {who for each in (entry, *overreaches) for who in each.character_ids}
    )
    met = (Step(sheet, sheet) for sheet in cast.values() if sheet.hidden and not sheet.deleted)
    ctx.record("reveal", *met, parent=entry.number)
    return _whole(ctx, entry), entry_views(ctx, overreaches)
