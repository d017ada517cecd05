"""What a GM does in private during a battle."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.play.battle.battles import add_fighters
from bot.play.battle.fights import (
    BattleUpdate,
    BattleView,
    battle_view,
    previous_round_entry,
)
from bot.play.battle.going_on import fight_on
from bot.play.battle.recording import apply
from bot.play.core.context import GameContext
from bot.play.core.crowds import condition, crowds
from bot.play.core.game import reads, writes
from bot.play.core.lookup import find_controlled
from bot.play.core.policy import policy_of
from bot.play.core.refusal import Refusal
from bot.play.core.roster import find_battle, waiting_foes
from bot.play.rolls.actions import Action, action_of
from bot.store.sheets import Sheet
from rules.battle.fighter import Withdrawal
from rules.battle.moves import Aim, Withdraw

# Two menus hold this many.
_MOST_MISSES = 50


@dataclass(frozen=True, slots=True)
class Tools:
    view: BattleView
    # Crowds that can be brought in: any who have left the fight, and then the latest made.
    reserves: list[list[Sheet]]


@reads
def load(ctx: GameContext, battle_id: int) -> Tools:
    """Open GM tools for a battle."""
    return _tools(ctx, battle_id)


def _tools(ctx: GameContext, battle_id: int) -> Tools:
    ctx.require_gm("use GM tools")
    view = battle_view(ctx, battle_id)
    gone = [sheet for sheet in view.fighters if view.fight.fighters[sheet.id].withdrawn]
    waiting = crowds(waiting_foes(ctx), lambda foe: condition(foe.character))
    return Tools(view, [*view.crowds(gone), *sorted(waiting, key=lambda crowd: -crowd[-1].id)])


@reads
def misses(ctx: GameContext, battle_id: int) -> list[Action]:
    """List the failures of this round and the last whose overreach is unused, latest first."""
    ctx.require_gm("use an overreach")
    battle, journal = find_battle(ctx, battle_id), ctx.store.journal
    entries = journal.in_battle(battle_id, after=previous_round_entry(ctx, battle))
    attacks = [entry for entry in entries if policy_of(entry).is_action and entry.rolled_move]
    cast = ctx.store.sheets.get({who for entry in attacks for who in entry.cast_ids})
    actions = (
        action_of(ctx, attack, [each for each in entries if each.parent == attack.number], cast)
        for attack in reversed(attacks)
    )
    unused = [each for each in actions if each.can_overreach and not each.view.sheet.deleted]
    return unused[:_MOST_MISSES]


@writes
def bring_foes(ctx: GameContext, battle_id: int, ids: Collection[int]) -> BattleUpdate:
    """Have these crowds of waiting foes join, and any who had fled or yielded come back."""
    tools = _tools(ctx, battle_id)
    crowd_led_by = {crowd[0].id: crowd for crowd in tools.reserves}
    foes = []
    for who in ids:
        foes += crowd_led_by.get(who) or [find_controlled(ctx, who)]
    gone = {who for who, each in tools.view.fight.fighters.items() if each.withdrawn}

    update = BattleUpdate([], tools.view)
    if joining := [foe for foe in foes if foe.id not in gone]:
        update = add_fighters(ctx, update.now, joining)
    if returning := tuple(foe.id for foe in foes if foe.id in gone):
        update = apply(ctx, update.now, Withdraw(returning, None))
    return update


@writes
def withdraw(
    ctx: GameContext, battle_id: int, ids: Collection[int], how: Withdrawal
) -> BattleUpdate:
    """Have foes flee or yield."""
    ctx.require_gm("have foes flee or yield")
    view = battle_view(ctx, battle_id)
    return fight_on(ctx, apply(ctx, view, Withdraw(_standing_foes(view, ids), how)))


@writes
def aim(ctx: GameContext, battle_id: int, ids: Collection[int], at: int | None) -> BattleUpdate:
    """Aim foes at a hero or, with none, let them choose."""
    ctx.require_gm("aim foes")
    view = battle_view(ctx, battle_id)
    return apply(ctx, view, Aim(_standing_foes(view, ids), at))


def _standing_foes(view: BattleView, ids: Collection[int]) -> tuple[int, ...]:
    foes = tuple(s.id for s in view.standing if s.id in ids and s.character.is_foe)
    if not foes:
        raise Refusal("None of those foes is still standing: press Back, and pick again.")
    return foes
