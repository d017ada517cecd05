"""The one publisher of shared cards: each battle, call, match, roll and episode has one live card.

It edits a message with the token of the interaction that showed it, while that lasts, and else as
the bot user, where that is allowed. It needs no interaction, so it also posts what the bot does
unasked. A feature says how its cards are drawn with `@redraws`.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import TypeVar

import discord
from cachetools import TTLCache
from discord.ext.commands import Cog

from bot.cards.core.aftermath import aftermath_parts
from bot.cards.core.card import Card, Reply, parts_of
from bot.cards.core.sizes import split
from bot.cards.core.words import message_link
from bot.play.core.caller import Caller
from bot.play.core.game import Game, Move
from bot.play.core.refusal import Refusal
from bot.play.core.shared_cards import CardPlaces
from bot.reply import render
from bot.reply.bot_user import TO_EDIT, BotUser
from bot.reply.edits import Changes, Edit, Edits
from bot.reply.nicknames import Nicknames
from bot.reply.retry import SEND_ERRORS, describe
from bot.reply.sent import Sent
from bot.reply.traffic import Traffic
from bot.store.campaigns import Referent
from bot.store.faults import Unavailable
from bot.store.shared_cards import CardKind, Posted, SharedCard

log = logging.getLogger(__name__)

C = TypeVar("C", bound=Cog)
Drawer = Callable[[C, int], Move[Card]]
Post = Callable[[Card], Awaitable[None]]

_TOKEN_SECONDS = 15 * 60 - 10
_MOST_TOKENS = 2000
_REDRAWS = "__redraws__"


class Posting(Enum):
    """How much the channel got of what the bot did unasked."""

    # The bot may not post there, so it played nothing.
    NOT_BEGUN = auto()
    # A new message did not arrive.
    FAILED = auto()
    # The new messages arrived, but the card that it was about could not be edited.
    NOT_REDRAWN = auto()
    WHOLE = auto()


def with_aftermath(reply: Reply, caller: Caller) -> Reply:
    """A reply, followed by whatever the move set off in other features."""
    if not caller.aftermath:
        return reply
    return [*parts_of(reply), *aftermath_parts(caller.aftermath)]


def redraws(kind: CardKind) -> Callable[[Drawer[C]], Drawer[C]]:
    """Mark a Cog's method as the one that draws a kind of shared card afresh, from its id."""

    def mark(method: Drawer[C]) -> Drawer[C]:
        setattr(method, _REDRAWS, kind)
        return method

    return mark


class Publisher:
    def __init__(
        self, bot_user: BotUser, game: Game, traffic: Traffic, nicknames: Nicknames
    ) -> None:
        self._bot_user, self._game = bot_user, game
        self._traffic, self._nicknames = traffic, nicknames
        self.places = CardPlaces(game.database)
        self.edits = Edits()
        self._drawers: dict[CardKind, Callable[[int], Move[Card]]] = {}
        self._tokens: TTLCache[int, Edit] = TTLCache(
            _MOST_TOKENS, _TOKEN_SECONDS, lambda: discord.utils.utcnow().timestamp()
        )

    def register(self, cog: Cog) -> None:
        for name, member in vars(type(cog)).items():
            if kind := getattr(member, _REDRAWS, None):
                self._drawers[kind] = getattr(cog, name)

    def the_bot(self, guild_id: int, channel_id: int, referent: Referent | None) -> Caller:
        """The bot itself, as the one who makes a move."""
        return Caller(
            interaction_id=None,
            guild_id=guild_id,
            channel_id=channel_id,
            user_id=self._bot_user.id,
            bot_id=self._bot_user.id,
            referent=referent,
        )

    async def act(
        self, guild_id: int, channel_id: int, about: SharedCard, move: Move[Reply]
    ) -> Posting:
        """Have the bot make a move unasked, and post it. Where it cannot post, it plays nothing."""
        permissions = await self._bot_user.permissions_to_post(guild_id, channel_id)
        if permissions is None:
            return Posting.NOT_BEGUN
        sent, has_failed = Sent(guild_id, channel_id, permissions), False

        async def post(card: Card) -> None:
            nonlocal has_failed
            if has_failed:  # what follows would make no sense without it
                return
            try:
                for page in split(self._named(sent, card)):
                    sent.note(page, await self._bot_user.post(channel_id, page), None)
            except SEND_ERRORS as error:
                log.warning("What came of a deadline could not be posted: %s", describe(error))
                has_failed = True

        async with self._traffic.turn_at(about) as overran:
            bot = self.the_bot(guild_id, channel_id, about.referent)
            parts = parts_of(with_aftermath(await move(self._game, bot), bot))
            sent.expect(parts)
            for part in parts:
                if isinstance(part, Card) and not part.private:
                    await post(part)
            await self.take_over(sent)
        if overran.is_set():
            sent.doubt_what_was_shown()
        await self.redraw_outdated(sent, post)
        if has_failed:
            return Posting.FAILED
        return Posting.NOT_REDRAWN if about in sent.not_redrawn else Posting.WHOLE

    async def take_over(self, sent: Sent) -> None:
        """Make each card that was shown the live one of its thing, and retire any other copy."""
        for shared, shown in list(sent.shown.items()):
            here = Posted(sent.channel_id, shown.message_id)
            if shown.edit:
                self._tokens[shown.message_id] = shown.edit
            if shown.is_first:
                await self.places.save_soon(sent.guild_id, shared, here)
                continue
            with suppress(Unavailable):
                await self._make_live(sent, shared, here)

    async def _make_live(self, sent: Sent, shared: SharedCard, here: Posted) -> None:
        live = await self.places.find(sent.guild_id, shared)
        if live == here:
            return
        # After a click on an old copy, the newer message stays the live one.
        if live and live.message_id > here.message_id and await self._redraw(sent, shared, live):
            await self._retire(sent, shared, here, live)
            return
        await self.places.save(sent.guild_id, shared, here)
        if live:
            await self._retire(sent, shared, live, here)
        elif shared in sent.last_looks:
            sent.not_redrawn.add(shared)

    async def _retire(self, sent: Sent, shared: SharedCard, old: Posted, live: Posted) -> None:
        """Give an old copy its last look or, if it has none, point it to the live one."""
        last = sent.last_looks.get(shared)
        if last is None or last.shows is None:
            link = message_link(sent.guild_id, live)
            await self._edit(sent, old, render.mark(f"This copy is out of date: see {link}"))
            return
        shown = sent.shown.get(last.shows)
        if shown and shown.message_id == old.message_id:  # the click on it has done this
            return
        if not await self._edit(sent, old, render.changes(self._named(sent, last))):
            sent.not_redrawn.add(shared)
        await self.places.save(sent.guild_id, last.shows, old)

    async def redraw_outdated(self, sent: Sent, post: Post) -> None:
        """Redraw what is out of date. One that is still played from is posted afresh if need be."""
        for shared in sorted(sent.outdated - sent.shown.keys()):
            is_current = False
            with suppress(Unavailable, Refusal):
                async with self._traffic.turn_at(shared):
                    is_current = await self._bring_up_to_date(sent, shared, post)
            if not is_current:
                sent.not_redrawn.add(shared)

    async def _bring_up_to_date(self, sent: Sent, shared: SharedCard, post: Post) -> bool:
        live = await self.places.find(sent.guild_id, shared)
        if live is None:
            return False
        # Clicks on that card lock its message id, so wait for them too.
        async with self._traffic.turn_at(live.message_id):
            if await self._redraw(sent, shared, live):
                return True
        card = await self.draw(sent.guild_id, sent.channel_id, shared)
        is_played_from = card.shows == shared and bool(card.controls)
        if not is_played_from or live.channel_id != sent.channel_id:
            return False
        sent.shown.clear()
        await post(replace(card, pings=(), outdates=()))
        await self.take_over(sent)
        return True

    async def draw(self, guild_id: int, channel_id: int, shared: SharedCard) -> Card:
        """A shared card as it now stands. Refuses if what it shows has been undone."""
        bot = self.the_bot(guild_id, channel_id, shared.referent)
        return await self._drawers[shared.kind](shared.id)(self._game, bot)

    async def _redraw(self, sent: Sent, shared: SharedCard, posted: Posted) -> bool:
        try:
            card = await self.draw(sent.guild_id, sent.channel_id, shared)
        except Refusal:
            return await self._edit(sent, posted, render.mark("This has been undone."))
        return await self._edit(sent, posted, render.changes(self._named(sent, card)))

    async def _edit(self, sent: Sent, posted: Posted, changes: Changes) -> bool:
        for edit in self._ways_to_edit(sent, posted):
            with suppress(*SEND_ERRORS):
                await self.edits.make(posted.message_id, changes, edit)
                return True
        log.debug("Message %s could not be redrawn", posted.message_id)
        return False

    def _ways_to_edit(self, sent: Sent, posted: Posted) -> list[Edit]:
        ways = []
        if with_a_token := self._tokens.get(posted.message_id):
            ways.append(with_a_token)
        permissions = sent.permissions
        if posted.channel_id != sent.channel_id:
            permissions = self._bot_user.cached_permissions(posted.channel_id)
        if permissions.is_superset(TO_EDIT):
            ways.append(self._bot_user.edit_of(posted))
        return ways

    def _named(self, sent: Sent, card: Card) -> Card:
        return self._nicknames.put_in(card, sent.guild_id)
