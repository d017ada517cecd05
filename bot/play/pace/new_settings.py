"""A change to the table's pace takes hold at once, in all that is open."""

from collections.abc import Collection

from bot.play.battle.fights import BattleView
from bot.play.core.context import GameContext
from bot.play.core.deadlines import resume
from bot.play.pace.open_things import all_open, card_of, restart_all
from bot.store.deadlines import Deadline
from bot.store.shared_cards import SharedCard


def follow_settings(ctx: GameContext, changed: Collection[str]) -> list[SharedCard]:
    """Apply the settings of these names, and return the shared cards that are now out of date."""
    if "turn_time" not in changed and "foes_act" not in changed:
        return []
    if "turn_time" in changed:
        restart_all(ctx)
    things = all_open(ctx)
    for thing in things:
        if "foes_act" in changed and isinstance(thing, BattleView):
            _let_the_foes_act(ctx, thing)
    return [card_of(thing) for thing in things]


def _let_the_foes_act(ctx: GameContext, view: BattleView) -> None:
    if view.battle.episode or not (view.foes_are_due and view.is_automatic):
        return
    if view.holding_up:  # a hero may still burn
        resume(ctx.store, card_of(view), ctx.now)
        return
    # A deadline that is due now has the bot play their turn, and post it in the battle's channel.
    now = int(ctx.now.timestamp())
    ctx.store.deadlines.save(
        Deadline(card_of(view), view.battle.channel_id, set_at=now, due_at=now, wake_at=now)
    )
