"""What the bot plays and posts when the clock tells it to."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.cards.core.card import ReplyPart
from bot.cards.pace.deadlines import catch_up_card, wake_reply
from bot.play.core.caller import Caller
from bot.play.core.game import Game, Move
from bot.play.core.refusal import Refusal
from bot.play.pace import deadlines, unshown
from bot.play.pace.playing_on import TimeIsUp
from bot.reply.publisher import Posting, Publisher
from bot.reply.retry import SEND_ERRORS
from bot.store.deadlines import Deadline
from bot.store.faults import Unavailable
from bot.store.shared_cards import SharedCard
from bot.store.unshown import UnshownPlay

log = logging.getLogger(__name__)


class Unasked:
    def __init__(self, game: Game, publisher: Publisher) -> None:
        self._game, self._publisher = game, publisher

    async def meet_deadline(
        self, guild_id: int, deadline: Deadline, found_at: int, running_since: int
    ) -> None:
        """Remind, pause or play. A play stays on record as unshown unless all of it arrives."""
        card, has_played = deadline.card, False
        bot = self._publisher.the_bot(guild_id, deadline.channel_id, card.referent)

        async def wake(game: Game, caller: Caller) -> list[ReplyPart]:
            nonlocal has_played
            result = await deadlines.wake(card, found_at, running_since)(game, caller)
            if isinstance(result, TimeIsUp) and result.first_entry:
                has_played = True
                log.debug("A deadline played from #%d in server %d", result.first_entry, guild_id)
            return wake_reply(result)

        posting = await self._act(bot, card, wake)
        if posting is Posting.NOT_BEGUN:
            await deadlines.put_off(card)(self._game, bot)
        elif posting is Posting.WHOLE and has_played:
            await unshown.mark_shown(card)(self._game, bot)

    async def catch_up(self, guild_id: int, play: UnshownPlay) -> None:
        """Tell the channel what it missed, and post afresh the cards that it plays from."""
        bot = self._publisher.the_bot(guild_id, play.channel_id, play.card.referent)

        async def tell(game: Game, caller: Caller) -> list[ReplyPart]:
            missed = await unshown.catch_up(play.card)(game, caller)
            if missed is None:
                return []
            parts: list[ReplyPart] = [catch_up_card(missed)]
            for shared in missed.under_way:
                with suppress(Refusal):  # it has been undone since
                    parts.append(await self._publisher.draw(guild_id, play.channel_id, shared))
            return parts

        # First, so that the next try waits whatever becomes of this one.
        await unshown.put_off(play.card)(self._game, bot)
        if await self._act(bot, play.card, tell) in (Posting.WHOLE, Posting.NOT_REDRAWN):
            await unshown.mark_shown(play.card)(self._game, bot)

    async def take_up_deadlines_in(self, thread: discord.Thread) -> None:
        """The bot has been added to this thread, and so can post there at last."""
        bot = self._publisher.the_bot(thread.guild.id, thread.id, None)
        bot = replace(bot, parent_id=thread.parent_id)
        if await deadlines.are_on()(self._game, bot):
            await deadlines.take_up()(self._game, bot)

    async def _act(self, bot: Caller, card: SharedCard, move: Move[list[ReplyPart]]) -> Posting:
        try:
            return await self._publisher.act(bot.guild_id, bot.channel_id, card, move)
        except (Unavailable, *SEND_ERRORS):
            raise
        except Exception:
            log.exception("A deadline failed, and is left to Go on")
            return Posting.NOT_BEGUN
