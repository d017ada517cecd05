"""What the reply path needs of the client, and reading an interaction."""

from dataclasses import replace
from typing import Any

import discord
from cachetools import FIFOCache
from discord.ext import commands

from bot.play.core.caller import Caller, Cancellation
from bot.play.core.game import Game
from bot.play.core.refusal import Refusal
from bot.reply import internals
from bot.reply.bot_user import BotUser
from bot.reply.nicknames import Nicknames
from bot.reply.publisher import Publisher
from bot.reply.retry import SEND_ERRORS, UPLOAD_SECONDS, bounded
from bot.reply.traffic import Traffic

_MOST_THREADS_TOLD = 10_000


class BaseBot(commands.AutoShardedBot):
    def __init__(self, game: Game, traffic: Traffic, **options: Any) -> None:
        super().__init__(commands.when_mentioned, help_command=None, **options)
        self.game = replace(game, download=self._download)
        self.traffic = traffic
        self.nicknames = Nicknames(self)
        self.bot_user = BotUser(self, traffic)
        self.publisher = Publisher(self.bot_user, self.game, traffic, self.nicknames)
        # The ids of the private threads that have been asked to let the bot in.
        self.threads_told: FIFOCache[int, None] = FIFOCache(_MOST_THREADS_TOLD)

    async def _download(self, url: str) -> bytes:
        try:
            return await bounded(self.http.get_from_cdn(url), UPLOAD_SECONDS)
        except SEND_ERRORS:
            raise Refusal("Discord did not hand over that file: upload it again.") from None


Interaction = discord.Interaction[BaseBot]


def server_of(interaction: Interaction) -> int | None:
    """The id of the server that it came from, if that server has added the bot."""
    if internals.is_only_a_users_install(interaction):
        return None
    return interaction.guild_id


def caller_of(interaction: Interaction, cancellation: Cancellation | None = None) -> Caller:
    member, channel = interaction.user, interaction.channel
    guild_id = server_of(interaction)
    if guild_id is None or channel is None or not isinstance(member, discord.Member):
        return Caller(
            interaction_id=interaction.id,
            guild_id=0,
            channel_id=0,
            user_id=member.id,
            in_server=False,
        )
    return Caller(
        interaction_id=interaction.id,
        guild_id=guild_id,
        channel_id=channel.id,
        user_id=member.id,
        bot_id=interaction.client.bot_user.id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        referent=interaction.extras.get("referent"),
        role_ids=internals.role_ids(member),
        manages_server=interaction.permissions.manage_guild
        or interaction.permissions.administrator,
        cancellation=cancellation or Cancellation(),
    )


def upload_limit(interaction: Interaction) -> int:
    """Boosts can raise a server's limit past the 25 MiB that a whole request may have."""
    return min(interaction.filesize_limit, 24 * 2**20)
