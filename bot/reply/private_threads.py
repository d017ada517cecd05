"""Telling a table in a private thread how to let the bot in, so that its deadlines work."""

from contextlib import suppress

from bot.cards.pace.deadlines import mention_the_bot_card
from bot.play.pace import deadlines
from bot.reply.delivery import Delivery
from bot.reply.host import Interaction, caller_of
from bot.store.faults import Unavailable


async def ask_to_be_let_in(interaction: Interaction, delivery: Delivery) -> None:
    """After a public answer, and once for each thread while the bot runs."""
    bot, thread_id = interaction.client, delivery.sent.channel_id
    if not (delivery.sent.is_public and bot.bot_user.is_left_out_of(interaction.channel)):
        return
    caller = caller_of(interaction)
    if thread_id in bot.threads_told or not caller.in_server:
        return
    with suppress(Unavailable):
        # Another answer in the thread may get there first, while the setting is read.
        if await deadlines.are_on()(bot.game, caller) and thread_id not in bot.threads_told:
            bot.threads_told[thread_id] = None
            await delivery.deliver(mention_the_bot_card(bot.bot_user.id))
