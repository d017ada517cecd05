"""What the bot does as its own user, with no interaction: whether it may, and the requests."""

import secrets
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.cards.core.card import Card
from bot.reply import render
from bot.reply.edits import Edit
from bot.reply.retry import left_to_finish, retried
from bot.reply.traffic import Traffic
from bot.store.deadlines import Shards
from bot.store.shared_cards import Posted

T = TypeVar("T")

TO_EDIT = discord.Permissions(view_channel=True, embed_links=True)
_TO_POST = TO_EDIT | discord.Permissions(send_messages=True)
_TO_POST_IN_A_THREAD = TO_EDIT | discord.Permissions(send_messages_in_threads=True)
INVITE_PERMISSIONS = _TO_POST | _TO_POST_IN_A_THREAD | discord.Permissions(attach_files=True)

# For all of a bot's processes together. Discord allows 50.
_REQUESTS_A_SECOND = 40
# Nobody waits on these requests, so they can sit out a global rate limit of a minute or more.
PATIENCE_SECONDS = 120


def lacking_to_post(held: discord.Permissions, channel: object) -> list[str]:
    """The names of the permissions that the bot lacks, to post in this channel unasked."""
    needed = _TO_POST_IN_A_THREAD if isinstance(channel, discord.Thread) else _TO_POST
    lacking = (name for name, is_lacking in needed & ~held if is_lacking)
    return [
        name.replace("read_messages", "view_channel").replace("_", " ").title() for name in lacking
    ]


class BotUser:
    def __init__(self, client: discord.AutoShardedClient, traffic: Traffic) -> None:
        self._client, self._traffic = client, traffic

    @property
    def id(self) -> int:
        if self._client.user:
            return self._client.user.id
        return 0

    @property
    def shards(self) -> Shards:
        """Those that this process runs."""
        total = self._client.shard_count or 1
        return Shards(self._client.shard_ids or range(total), total)

    def is_left_out_of(self, channel: object) -> bool:
        """Whether this is a private thread that it has not been added to. A command does not."""
        if not (isinstance(channel, discord.Thread) and channel.is_private()):
            return False
        guild = self._client.get_guild(channel.guild.id)
        # The gateway lists only the private threads that the bot user is in.
        return guild is not None and guild.get_thread(channel.id) is None

    def cached_permissions(self, channel_id: int) -> discord.Permissions:
        """A server without the bot user has no channel in the cache, and gives it none."""
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            return channel.permissions_for(channel.guild.me)
        return discord.Permissions.none()

    async def permissions_to_post(
        self, guild_id: int, channel_id: int
    ) -> discord.Permissions | None:
        """Its permissions in a channel, if they let it post. Raises if Discord cannot be asked."""
        guild = self._client.get_guild(guild_id)
        if guild is None or not guild.me:
            return None
        channel = guild.get_channel_or_thread(channel_id)
        if channel is None:  # a thread that has gone quiet is not cached
            try:
                channel = await self._request(lambda: guild.fetch_channel(channel_id))
            except (discord.Forbidden, discord.NotFound):
                return None
        if isinstance(channel, discord.Thread) and channel.locked:
            return None
        permissions = channel.permissions_for(guild.me)
        if lacking_to_post(permissions, channel):
            return None
        return permissions

    async def post(self, channel_id: int, card: Card) -> int:
        """Returns the message's id. All tries share a nonce, so Discord posts it only once."""
        channel, nonce = self._client.get_partial_messageable(channel_id), secrets.randbits(63)
        message = await self._request(lambda: channel.send(nonce=nonce, **render.message(card)))
        return int(message.id)

    def edit_of(self, posted: Posted) -> Edit:
        """The way to edit this message by its id, for `Edits.make`."""
        channel = self._client.get_partial_messageable(posted.channel_id)

        async def edit(**changes: Any) -> None:
            await self._keep_pace()
            await channel.get_partial_message(posted.message_id).edit(**changes)

        return edit

    async def _request(self, request: Callable[[], Awaitable[T]]) -> T:
        async def paced() -> T:
            await self._keep_pace()
            return await request()

        return await left_to_finish(retried(paced), PATIENCE_SECONDS)

    async def _keep_pace(self) -> None:
        """Each process takes the share of the limit that it has of the shards."""
        shards = self.shards
        await self._traffic.keep_pace(_REQUESTS_A_SECOND * len(shards.ids) / shards.total)
