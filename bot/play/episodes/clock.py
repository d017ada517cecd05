"""A scene's deadline: what starts its time afresh, and what lets the bot play on at its end."""

from bot.play.core.context import GameContext
from bot.play.core.deadlines import note_a_move, restart
from bot.play.episodes.loading import reloaded
from bot.play.episodes.state import SceneView


def note_own_move(ctx: GameContext, view: SceneView) -> None:
    """Note a move by one of the party, after which a deadline may play on for the others."""
    if any(map(ctx.owns, view.party)):
        note_a_move(ctx.store, view.card, ctx.now)


def reloaded_with_its_time(ctx: GameContext, before: SceneView) -> SceneView:
    """The scene after a move. If a Face it has come, or the last has gone, its time restarts."""
    view = reloaded(ctx, before.game)
    if view.game.since != before.game.since:
        restart(ctx.store, view.card, ctx.now)
    return view
