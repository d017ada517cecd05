"""Remembering where a shared card is. This is no part of the game, so it has no entry."""

from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game, reads
from bot.store.shared_cards import Posted, SharedCard, SharedCards


@reads
def find(ctx: GameContext, card: SharedCard) -> Posted | None:
    return ctx.store.shared_cards.find(card)


async def remember(game: Game, caller: Caller, card: SharedCard, message_id: int) -> None:
    posted = Posted(caller.channel_id, message_id)
    await game.database.write(
        caller.guild_id,
        lambda connection: SharedCards(connection, caller.guild_id).save(card, posted),
    )
