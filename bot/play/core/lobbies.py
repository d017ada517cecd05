"""A lobby holds its channel only until something else wants it."""

from datetime import timedelta

from bot.play.core.context import GameContext
from bot.play.core.roster import episode_here
from bot.store.kinds import SceneDetails
from bot.store.playthroughs import Playthrough

# How long a party is waited for, where the table has set no turn_time.
PATIENCE = timedelta(minutes=10)


def make_way(ctx: GameContext) -> None:
    """Close this channel's lobby, if it gives way to the caller's episode or battle."""
    game = episode_here(ctx)
    if game and game.is_gathering and _gives_way(ctx, game):
        close_lobby(ctx, game)


def _gives_way(ctx: GameContext, game: Playthrough) -> bool:
    if game.guided and not ctx.is_gm:
        return False
    if not game.party:
        return True
    opened = ctx.store.journal.get(game.since or game.id)
    return opened is None or ctx.now - opened.at >= PATIENCE


def close_lobby(ctx: GameContext, game: Playthrough) -> None:
    """A game that had begun is put aside again, and any other ends."""
    number = ctx.next_entry
    if game.has_begun:
        ctx.record("aside", playthrough=(game, game.put_aside(number)), parent=game.scene_entry)
    else:
        details = SceneDetails(ending="stopped")
        ctx.record("episode_end", playthrough=(game, game.ended(number)), details=details)
