"""Rounds: finding the one that a control means, and going on to the next."""

from dataclasses import dataclass, replace
from itertools import takewhile

from bot.play.battle.roster import find_battle
from bot.play.battle.views import BattleView, RoundView, battle_view, view_of
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import reads, writes
from bot.play.core.refusal import Refusal
from bot.play.rolls.secrets import entry_views


@dataclass(frozen=True, slots=True)
class BoardUpdate:
    now: BattleView
    # The round that this move brought to its end, if it did.
    ended: BattleView | None = None


def current_round(
    ctx: GameContext, battle_id: int, number: int | None
) -> tuple[BattleView, RoundView]:
    """`number` is the round that a control was drawn for, so that it never reaches into another."""
    view = battle_view(ctx, battle_id)
    if view.round is None:
        raise Refusal("This battle has no rounds, as its damage is named: see /battle status.")
    if number not in (None, view.round.number):
        raise Refusal(
            f"That was for round {number}, and this is round {view.round.number}: "
            "use the latest board, or post it again with /battle status."
        )
    return view, view.round


def after_a_move(ctx: GameContext, battle_id: int) -> BoardUpdate:
    view = battle_view(ctx, battle_id)
    return _begin_round(ctx, view) if view.round and view.round.is_finished else BoardUpdate(view)


@writes
def next_round(ctx: GameContext, battle_id: int, number: int) -> BoardUpdate:
    view, under_way = current_round(ctx, battle_id, number)
    if not under_way.is_finished:
        ctx.require_gm("end a round early")
    if under_way.decided or not view.fighters:
        raise Refusal("There is nobody left to fight: bring in more, or end the battle.")
    return _begin_round(ctx, view)


def _begin_round(ctx: GameContext, ended: BattleView) -> BoardUpdate:
    before = find_battle(ctx, ended.battle.id)
    after = replace(before, round=(before.round or 0) + 1, round_entry=ctx.store.last_entry + 1)
    ctx.record("round", battles=[(before, after)])
    return BoardUpdate(view_of(ctx, after), ended)


@reads
def story_of(ctx: GameContext, battle_id: int, began: int) -> list[EntryView]:
    """`began` is the entry that began the round."""
    if ctx.store.battles.get(battle_id) is None:
        raise Refusal("That battle has been erased: see /log for what there is.")
    entries = ctx.store.journal.in_battle(battle_id, after=began)
    return entry_views(ctx, list(takewhile(lambda entry: entry.kind != "round", entries)))
