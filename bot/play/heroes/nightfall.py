"""/gm night: nightfall for everyone whom it concerns."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, step
from bot.play.core.game import reads, writes
from bot.play.core.guard import Question, Stale, guard
from bot.play.core.refusal import Refusal
from bot.store.drafts import Draft
from bot.store.sheets import Sheet, Status
from rules.berserk import awaits_nightfall, nightfall


@dataclass(frozen=True, slots=True)
class Nightfall(Question):
    draft_id: int
    heroes: list[Sheet]
    ticked: frozenset[int]


@writes
def begin(ctx: GameContext) -> Nightfall:
    ctx.require_gm("call nightfall")
    heroes = ctx.store.sheets.with_status(Status.HERO)
    ids = [sheet.id for sheet in heroes if awaits_nightfall(sheet.character)]
    if not ids:
        raise Refusal("Nobody is raging or doomed, so nightfall changes nothing: just narrate it.")
    body = {"listed": ids, "ticked": ids, "seen": ctx.store.last_entry}
    return _listed(ctx, ctx.store.drafts.add(ctx.caller.user_id, ctx.now, body))


@reads
def look(ctx: GameContext, draft_id: int) -> Nightfall:
    return _listed(ctx, _draft(ctx, draft_id))


@writes
def tick(ctx: GameContext, draft_id: int, shown: slice, ticked: Collection[int]) -> Nightfall:
    """The ticks on one page of the list have changed."""
    draft = _draft(ctx, draft_id)
    elsewhere = set(draft.body["ticked"]) - set(draft.body["listed"][shown])
    draft.body["ticked"] = [*elsewhere, *ticked]
    ctx.store.drafts.save(draft.id, draft.body)
    return _listed(ctx, draft)


@writes
def confirm(ctx: GameContext, draft_id: int, confirmed: str) -> EntryView:
    draft = _draft(ctx, draft_id)
    night = _listed(ctx, draft)
    heroes = [sheet for sheet in night.heroes if sheet.id in night.ticked]
    guard(ctx, confirmed, heroes)
    if not confirmed and any(ctx.latest(sheet) > draft.body["seen"] for sheet in heroes):
        raise Stale
    if not heroes:
        raise Refusal("Nobody is ticked: tick at least one hero, then Confirm.")
    ctx.store.drafts.discard(draft.id)
    steps = [step(sheet, nightfall(sheet.character, ctx.dice)) for sheet in heroes]
    return ctx.record("night", *steps)


def _draft(ctx: GameContext, draft_id: int) -> Draft:
    ctx.require_gm("call nightfall")
    draft = ctx.store.drafts.get(draft_id, ctx.caller.user_id, ctx.now)
    if draft is None:
        raise Refusal("That night has fallen already, or the list is too old: use /gm night again.")
    return draft


def _listed(ctx: GameContext, draft: Draft) -> Nightfall:
    sheets = ctx.store.sheets.get(draft.body["listed"])
    heroes = [sheets[who] for who in draft.body["listed"]]
    # One whose night has come and gone since the list was made stays out of it.
    ticked = [s for s in heroes if s.id in draft.body["ticked"] and awaits_nightfall(s.character)]
    return Nightfall(guard(ctx, None, ticked), draft.id, heroes, frozenset(s.id for s in ticked))
