"""Remembering where a shared card is. This is no part of the game, so it has no entry."""

from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game, reads
from bot.store.shared_cards import Posted, SharedCard


@reads
def find(ctx: GameContext, card: SharedCard) -> Posted | None:
    return ctx.store.shared_cards.find(card)


async def remember(game: Game, caller: Caller, card: SharedCard, posted: Posted) -> None:
    await game.database.write_guild(
        caller.guild_id, None, lambda store: store.shared_cards.save(card, posted), caller.place
    )
