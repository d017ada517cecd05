"""The one publisher of shared cards: each battle, call, match, roll and episode has one live card.

It edits a message with the token of the interaction that showed it, while that lasts, and else as
the bot user, where that is allowed. It needs no interaction, so it also posts what the bot does
unasked. A feature says how its cards are drawn with `@redraws`.
"""

import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

import discord
from cachetools import TTLCache
from discord.ext.commands import Cog

from bot.cards.core.aftermath import aftermath_parts
from bot.cards.core.card import Card, Outdated, Redraw, Reply, ReplyPart, Supersede, parts_of
from bot.cards.core.sizes import split
from bot.play.core.caller import Caller
from bot.play.core.game import Game, Move
from bot.play.core.refusal import Refusal
from bot.play.core.shared_cards import CardPlaces
from bot.reply import render
from bot.reply.nicknames import Nicknames
from bot.reply.retry import SEND_ERRORS, bounded
from bot.reply.traffic import Traffic
from bot.store.campaigns import Referent
from bot.store.faults import Unavailable
from bot.store.shared_cards import CardKind, Posted, SharedCard

log = logging.getLogger(__name__)

C = TypeVar("C", bound=Cog)
Drawer = Callable[[C, int], Move[Card]]
# Takes the changes as keyword arguments.
Edit = Callable[..., Awaitable[object]]

TO_EDIT = discord.Permissions(view_channel=True, embed_links=True)
_TO_POST = TO_EDIT | discord.Permissions(send_messages=True)
_TO_POST_IN_A_THREAD = TO_EDIT | discord.Permissions(send_messages_in_threads=True)
INVITE_PERMISSIONS = _TO_POST | _TO_POST_IN_A_THREAD | discord.Permissions(attach_files=True)

_TOKEN_SECONDS = 15 * 60 - 10
_MOST_TOKENS = 2000
_REDRAWS = "__redraws__"


def lacking_to_post(held: discord.Permissions, channel: object) -> list[str]:
    """The names of the permissions that the bot lacks, to post in this channel unasked."""
    needed = _TO_POST_IN_A_THREAD if isinstance(channel, discord.Thread) else _TO_POST
    lacking = (name for name, is_lacking in needed & ~held if is_lacking)
    return [
        name.replace("read_messages", "view_channel").replace("_", " ").title() for name in lacking
    ]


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


class Shown(NamedTuple):
    message_id: int
    # Edits it with the token of the interaction that showed it, if one did.
    edit: Edit | None
    is_first: bool


@dataclass
class Sent:
    """What one reply has put into a channel, and what it has put out of date."""

    guild_id: int
    channel_id: int
    # What the bot may do in that channel.
    permissions: discord.Permissions
    shown: dict[SharedCard, Shown] = field(default_factory=dict)
    outdated: set[SharedCard] = field(default_factory=set)
    # How each superseded card is to look for good.
    last_looks: dict[SharedCard, Card] = field(default_factory=dict)

    def expect(self, parts: Iterable[ReplyPart]) -> None:
        """Before they are sent, so that what fails to arrive is still known to be out of date."""
        for part in parts:
            if isinstance(part, Supersede):
                self.last_looks[part.shared] = part.card
            elif isinstance(part, Redraw):
                self.outdated.update(filter(None, [part.card.shows, *part.card.outdates]))
            elif isinstance(part, Card | Outdated):
                self.outdated.update(part.outdates if isinstance(part, Card) else part.cards)

    def note(self, card: Card, message_id: int | None, edit: Edit | None) -> None:
        if card.shows and message_id and not card.private:
            self.shown[card.shows] = Shown(message_id, edit, card.is_first)


class Publisher:
    def __init__(
        self, client: discord.Client, game: Game, traffic: Traffic, nicknames: Nicknames
    ) -> None:
        self._client, self._game = client, game
        self._traffic, self._nicknames = traffic, nicknames
        self.places = CardPlaces(game.database)
        self._drawers: dict[CardKind, Callable[[int], Move[Card]]] = {}
        self._tokens: TTLCache[int, Edit] = TTLCache(
            _MOST_TOKENS, _TOKEN_SECONDS, lambda: discord.utils.utcnow().timestamp()
        )

    def register(self, cog: Cog) -> None:
        for name, member in vars(type(cog)).items():
            if kind := getattr(member, _REDRAWS, None):
                self._drawers[kind] = getattr(cog, name)

    def the_bot(self, guild_id: int, channel_id: int, referent: Referent) -> Caller:
        """The bot itself, as the one who makes a move."""
        bot_id = self._client.user.id if self._client.user else 0
        return Caller(
            interaction_id=None,
            guild_id=guild_id,
            channel_id=channel_id,
            user_id=bot_id,
            bot_id=bot_id,
            referent=referent,
        )

    async def _permissions_to_post(
        self, guild_id: int, channel_id: int
    ) -> discord.Permissions | None:
        """The bot's permissions in a channel, if they let it post there."""
        guild = self._client.get_guild(guild_id)
        channel = guild.get_channel_or_thread(channel_id) if guild else None
        if guild and channel is None:  # a thread that has gone quiet is not cached
            with suppress(*SEND_ERRORS):
                channel = await bounded(guild.fetch_channel(channel_id))
        if not (guild and guild.me and channel) or getattr(channel, "locked", False):
            return None
        permissions = channel.permissions_for(guild.me)
        return None if lacking_to_post(permissions, channel) else permissions

    async def act(
        self, guild_id: int, channel_id: int, about: SharedCard, move: Move[Reply]
    ) -> bool:
        """Have the bot make a move unasked, and post it. Where it cannot post, it plays nothing."""
        if (permissions := await self._permissions_to_post(guild_id, channel_id)) is None:
            return False
        sent = Sent(guild_id, channel_id, permissions)
        channel = self._client.get_partial_messageable(channel_id)

        async def post(card: Card) -> None:
            for page in split(self._named(sent, card)):
                message = await bounded(channel.send(**render.message(page)))
                sent.note(page, message.id, None)

        async with self._traffic.turn_at(about):
            bot = self.the_bot(guild_id, channel_id, about.referent)
            parts = parts_of(with_aftermath(await move(self._game, bot), bot))
            sent.expect(parts)
            for card in (part for part in parts if isinstance(part, Card) and not part.private):
                await post(card)
            await self.take_over(sent)
        await self.redraw_outdated(sent, post)
        return True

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
                live = await self.places.find(sent.guild_id, shared)
                if live == here:
                    continue
                # After a click on an old copy, the newer message stays the live one.
                if (
                    live
                    and live.message_id > here.message_id
                    and await self._redraw(sent, shared, live)
                ):
                    await self._retire(sent, shared, here, live)
                    continue
                await self.places.save(sent.guild_id, shared, here)
                if live:
                    await self._retire(sent, shared, live, here)

    async def _retire(self, sent: Sent, shared: SharedCard, old: Posted, live: Posted) -> None:
        last = sent.last_looks.get(shared)
        if last is None or last.shows is None:
            link = (
                f"https://discord.com/channels/{sent.guild_id}/{live.channel_id}/{live.message_id}"
            )
            await self._edit(sent, old, render.mark(f"This copy is out of date: see {link}"))
        elif last.shows not in sent.shown or sent.shown[last.shows].message_id != old.message_id:
            await self._edit(sent, old, render.changes(self._named(sent, last)))
            await self.places.save(sent.guild_id, last.shows, old)

    async def redraw_outdated(self, sent: Sent, post: Callable[[Card], Awaitable[None]]) -> None:
        """Redraw what is out of date. One that is still played from is posted afresh if need be."""
        for shared in sorted(sent.outdated - sent.shown.keys()):
            with suppress(Unavailable, Refusal):
                async with self._traffic.turn_at(shared):
                    live = await self.places.find(sent.guild_id, shared)
                    if live is None:
                        continue
                    # Clicks on that card lock its message id, so wait for them too.
                    async with self._traffic.turn_at(live.message_id):
                        if await self._redraw(sent, shared, live):
                            continue
                    card = await self._draw(sent, shared)
                    if (
                        live.channel_id == sent.channel_id
                        and card.shows == shared
                        and card.controls
                    ):
                        sent.shown.clear()
                        await post(replace(card, pings=(), outdates=()))
                        await self.take_over(sent)

    async def _draw(self, sent: Sent, shared: SharedCard) -> Card:
        bot = self.the_bot(sent.guild_id, sent.channel_id, shared.referent)
        return await self._drawers[shared.kind](shared.id)(self._game, bot)

    async def _redraw(self, sent: Sent, shared: SharedCard, posted: Posted) -> bool:
        try:
            changes = render.changes(self._named(sent, await self._draw(sent, shared)))
        except Refusal:
            changes = render.mark("This has been undone.")
        return await self._edit(sent, posted, changes)

    async def _edit(self, sent: Sent, posted: Posted, changes: dict[str, Any]) -> bool:
        is_here = posted.channel_id == sent.channel_id
        permissions = sent.permissions if is_here else self._permissions(posted.channel_id)
        edits = [self._tokens.get(posted.message_id)]
        if permissions.is_superset(TO_EDIT):
            channel = self._client.get_partial_messageable(posted.channel_id)
            edits.append(channel.get_partial_message(posted.message_id).edit)
        for edit in filter(None, edits):
            with suppress(*SEND_ERRORS):
                await bounded(edit(**changes))
                return True
        log.debug("Message %s could not be redrawn", posted.message_id)
        return False

    def _permissions(self, channel_id: int) -> discord.Permissions:
        """As the cache has them. Without a bot user it has no channel, and the bot none."""
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            return channel.permissions_for(channel.guild.me)
        return discord.Permissions.none()

    def _named(self, sent: Sent, card: Card) -> Card:
        return self._nicknames.put_in(card, sent.guild_id)
