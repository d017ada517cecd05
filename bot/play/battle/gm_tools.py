"""What a GM does in private during a battle."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.play.battle.roster import (
    fighter,
    find_battle,
    require_out_of_battle,
    waiting_foes,
    with_fighters,
)
from bot.play.battle.rounds import BoardUpdate, after_a_move
from bot.play.battle.views import BattleView, battle_view
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step, step
from bot.play.core.game import reads, writes
from bot.play.core.lookup import find_controlled
from bot.play.core.refusal import Refusal
from bot.play.rolls.actions import Action, action_of
from bot.store.battles import Battle
from bot.store.sheets import Listing, Sheet
from rules.battle import join_and_end
from rules.battle.fighter import Withdrawal
from rules.beats import Withdrew

# Two menus hold this many.
_MOST_MISSES = 50


@dataclass(frozen=True, slots=True)
class Tools:
    view: BattleView
    waiting: list[Listing]


@reads
def load(ctx: GameContext, battle_id: int) -> Tools:
    ctx.require_gm("use GM tools")
    return Tools(battle_view(ctx, battle_id), waiting_foes(ctx))


@reads
def misses(ctx: GameContext, battle_id: int) -> list[Action]:
    """Those of this round and the last whose overreach is unused, latest first."""
    ctx.require_gm("use an overreach")
    battle, journal = find_battle(ctx, battle_id), ctx.store.journal
    began = journal.get(battle.round_entry)
    rounds = [c.before() for c in began.changes if c.subject == "round"] if began else []
    entries = journal.in_battle(battle_id, after=rounds[0]["round_entry"] if rounds else 0)
    attacks = [entry for entry in entries if entry.kind == "attack"]
    cast = ctx.store.sheets.get({who for entry in attacks for who in entry.cast_ids})
    actions = (
        action_of(ctx, attack, [each for each in entries if each.parent == attack.number], cast)
        for attack in reversed(attacks)
    )
    return [each for each in actions if each.can_overreach and not each.view.sheet.deleted][
        :_MOST_MISSES
    ]


@writes
def bring_foes(ctx: GameContext, battle_id: int, ids: Collection[int]) -> BoardUpdate:
    """Waiting foes join, and those who had fled or yielded come back."""
    ctx.require_gm("bring in foes")
    battle = find_battle(ctx, battle_id)
    foes = [find_controlled(ctx, who) for who in ids]
    returning = [f for f in foes if f.id in battle.roster and fighter(f, battle).withdrawn]
    if returning:
        set_withdrawn(ctx, battle, returning, None)
        battle = find_battle(ctx, battle_id)
    if joining := [foe for foe in foes if foe not in returning]:
        for foe in joining:
            require_out_of_battle(ctx, foe)
        steps = (step(foe, join_and_end.join(foe.character)) for foe in joining)
        ctx.record("join", *steps, battles=[(battle, with_fighters(ctx, battle, joining))])
    return BoardUpdate(battle_view(ctx, battle_id))


@writes
def withdraw(
    ctx: GameContext, battle_id: int, ids: Collection[int], how: Withdrawal
) -> BoardUpdate:
    ctx.require_gm("have foes flee or yield")
    view = battle_view(ctx, battle_id)
    set_withdrawn(ctx, view.battle, _standing_foes(view, ids), how)
    return after_a_move(ctx, battle_id)


def set_withdrawn(
    ctx: GameContext, battle: Battle, foes: list[Sheet], how: Withdrawal | None
) -> EntryView:
    after = battle
    for foe in foes:
        after = after.with_stance(foe.id, replace(after.stance(foe.id), withdrawn=how))
    steps = (Step(foe, foe, (Withdrew(how or "returned"),)) for foe in foes)
    return ctx.record("withdraw", *steps, battles=[(battle, after)])


@writes
def aim(ctx: GameContext, battle_id: int, ids: Collection[int], hero_id: int | None) -> BoardUpdate:
    ctx.require_gm("aim foes")
    view = battle_view(ctx, battle_id)
    foes, after = _standing_foes(view, ids), view.battle
    for foe in foes:
        after = after.with_stance(foe.id, replace(after.stance(foe.id), aim=hero_id))
    if after != view.battle:
        ctx.record("aim", *(Step(foe, foe) for foe in foes), battles=[(view.battle, after)])
    return BoardUpdate(battle_view(ctx, battle_id))


def _standing_foes(view: BattleView, ids: Collection[int]) -> list[Sheet]:
    foes = [sheet for sheet in view.standing if sheet.id in ids and sheet.character.is_foe]
    if not foes:
        raise Refusal("None of those foes is still standing: press Back, and pick again.")
    return foes
