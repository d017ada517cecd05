"""A first fight: a skirmish that takes a new group from an empty server to rolling dice."""

from bot.play.battle.battles import add_fighters, begin_battle, require_room_for_a_battle
from bot.play.battle.fights import BattleView, battle_view, view_of
from bot.play.battle.foes import add_foes
from bot.play.core.context import GameContext
from bot.play.core.game import writes
from bot.play.core.refusal import Refusal
from bot.play.core.roster import find_battle, own_fighters
from bot.play.heroes.heroes import take_ready_made
from rules.battle.stock_foes import STOCK_FOES


@writes
def begin(ctx: GameContext) -> BattleView:
    """Start a battle against three raiders."""
    require_room_for_a_battle(ctx)
    battle = begin_battle(ctx, "Raiders at the ford", called=())
    add_foes(ctx, STOCK_FOES["Raider"], 3)
    return battle_view(ctx, battle.id)


@writes
def take_hero(ctx: GameContext, battle_id: int, template: str) -> BattleView:
    """Give the caller a ready-made hero, who joins the fight."""
    battle = find_battle(ctx, battle_id)
    if fighting := own_fighters(ctx, battle):
        raise Refusal(f"You have {fighting[0].name} in this fight already: press Attack.")
    sheet = take_ready_made(ctx, template).sheet
    return add_fighters(ctx, view_of(ctx, battle), [sheet]).now
