"""Fight it out, and stopping it."""

from bot.play.battle.fights import BattleUpdate, BattleView, battle_view
from bot.play.battle.going_on import take_turn
from bot.play.battle.own_fighters import require_free_to_join, usual_fighter
from bot.play.battle.recording import apply
from bot.play.core.context import GameContext
from bot.play.core.game import writes
from bot.play.core.refusal import Refusal
from bot.play.core.roster import fighter
from rules.battle.fighting_out import FightItOut, StopFightingItOut, require_able_to_fight_it_out


@writes
def begin(ctx: GameContext, battle_id: int, round_number: int) -> BattleUpdate:
    """Have the caller's hero attack now and as each round opens, joining the battle if need be."""
    view = battle_view(ctx, battle_id, round_number)
    sheet = usual_fighter(ctx, view)
    require_able_to_fight_it_out(view.fight, sheet.id, fighter(sheet, view.battle))
    if sheet.id not in view.fight.fighters:
        require_free_to_join(ctx, view, sheet)
    return take_turn(ctx, view, sheet, FightItOut(sheet.id), "")


@writes
def stop(ctx: GameContext, battle_id: int) -> BattleUpdate:
    """Have the caller's heroes wait for a press again, from the next round on."""
    view = battle_view(ctx, battle_id)
    if own := _own_orders(ctx, view):
        return apply(ctx, view, StopFightingItOut(own))
    raise Refusal("No hero of yours is fighting it out: play on.")


def stop_instead_of_a_turn(ctx: GameContext, view: BattleView) -> BattleUpdate | None:
    """A player who asks for a move, when their order has taken their turn, means to stop it."""
    own = _own_orders(ctx, view)
    if not own or any(map(ctx.owns, view.heroes_to_act)):
        return None
    return apply(ctx, view, StopFightingItOut(own))


def _own_orders(ctx: GameContext, view: BattleView) -> tuple[int, ...]:
    return tuple(sheet.id for sheet in view.fighting_it_out if ctx.owns(sheet))
