"""Which of the caller's heroes a press on the board is for."""

from bot.play.battle.fights import BattleView
from bot.play.core.context import GameContext
from bot.play.core.lookup import active_hero, find_controlled
from bot.play.core.refusal import Refusal
from bot.play.core.roster import require_free_to_fight
from bot.store.sheets import Sheet


def usual_fighter(ctx: GameContext, view: BattleView) -> Sheet:
    """Of the caller's `able_fighters`, the active hero, or else the first."""
    able, active = able_fighters(ctx, view), active_hero(ctx)
    if active and active in able:
        return active
    return able[0]


def able_fighters(ctx: GameContext, view: BattleView) -> list[Sheet]:
    """The caller's heroes whom a press on the board may be for. There is always at least one."""
    present = (*view.fighters, *view.awaited)
    own = [sheet for sheet in present if ctx.owns(sheet) and not sheet.character.dead]
    if waiting := [sheet for sheet in own if sheet in view.waiting]:
        return waiting
    if called := [sheet for sheet in own if sheet in view.awaited]:
        return called
    if own:
        # None can act. The move will be refused, in the name of one who is not down if any is.
        return [min(own, key=lambda sheet: sheet.character.down)]
    if ctx.is_gm and active_hero(ctx) is None:
        raise Refusal("That is for a hero of your own: press Foes act, or open GM tools.")
    return [find_controlled(ctx, None)]


def require_free_to_join(ctx: GameContext, view: BattleView, sheet: Sheet) -> None:
    """A move joins a battle for its hero, but not a duel, unless that hero was called to it."""
    require_free_to_fight(ctx, [sheet], view.battle)
    if view.battle.duel and sheet.id not in view.battle.called:
        raise Refusal(f"This is a duel, and {sheet.name} is not in it: to take part, press Join.")
