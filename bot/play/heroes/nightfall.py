"""/gm night: nightfall for everyone whom it concerns."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.play.core.context import Table
from bot.play.core.entry_view import Account, step
from bot.play.core.game import reads, writes
from bot.play.core.guard import Question, Stale, guard
from bot.play.core.refusal import Refusal
from bot.store.drafts import Draft
from bot.store.sheets import Sheet, Standing
from rules.berserk import awaits_nightfall, nightfall


@dataclass(frozen=True, slots=True)
class Nightfall(Question):
    draft_id: int
    heroes: list[Sheet]
    ticked: frozenset[int]


@writes
def begin(table: Table) -> Nightfall:
    table.require_gm("call nightfall")
    heroes = table.store.sheets.standing(Standing.HERO)
    ids = [sheet.id for sheet in heroes if awaits_nightfall(sheet.character)]
    if not ids:
        raise Refusal("Nobody is raging or doomed, so nightfall changes nothing: just narrate it.")
    body = {"listed": ids, "ticked": ids, "seen": table.store.last_entry}
    return _listed(table, table.store.drafts.add(table.caller.user_id, table.now, body))


@reads
def look(table: Table, draft_id: int) -> Nightfall:
    return _listed(table, _draft(table, draft_id))


@writes
def tick(table: Table, draft_id: int, shown: slice, ticked: Collection[int]) -> Nightfall:
    """The ticks on one page of the list have changed."""
    draft = _draft(table, draft_id)
    elsewhere = set(draft.body["ticked"]) - set(draft.body["listed"][shown])
    draft.body["ticked"] = [*elsewhere, *ticked]
    table.store.drafts.save(draft.id, draft.body)
    return _listed(table, draft)


@writes
def fall(table: Table, draft_id: int, confirmed: str) -> Account:
    draft = _draft(table, draft_id)
    night = _listed(table, draft)
    heroes = [sheet for sheet in night.heroes if sheet.id in night.ticked]
    guard(table, confirmed, heroes)
    if not confirmed and any(table.latest(sheet) > draft.body["seen"] for sheet in heroes):
        raise Stale
    if not heroes:
        raise Refusal("Nobody is ticked: tick at least one hero, then Confirm.")
    table.store.drafts.discard(draft.id)
    steps = [step(sheet, nightfall(sheet.character, table.dice)) for sheet in heroes]
    return table.record("night", *steps)


def _draft(table: Table, draft_id: int) -> Draft:
    table.require_gm("call nightfall")
    draft = table.store.drafts.get(draft_id, table.caller.user_id, table.now)
    if draft is None:
        raise Refusal("That night has fallen already, or the list is too old: use /gm night again.")
    return draft


def _listed(table: Table, draft: Draft) -> Nightfall:
    sheets = table.store.sheets.get(draft.body["listed"])
    heroes = [sheets[who] for who in draft.body["listed"]]
    # One whose night has come and gone since the list was made stays out of it.
    ticked = [s for s in heroes if s.id in draft.body["ticked"] and awaits_nightfall(s.character)]
    return Nightfall(guard(table, None, ticked), draft.id, heroes, frozenset(s.id for s in ticked))
