"""What the reply path needs of the client, and reading an interaction."""

from typing import Any

import discord
from discord.ext import commands

from bot.play.core.caller import Caller
from bot.play.core.game import Game
from bot.play.core.refusal import Refusal
from bot.reply.nicknames import Nicknames
from bot.reply.tokens import Tokens
from bot.reply.traffic import Traffic


class BaseBot(commands.AutoShardedBot):
    def __init__(self, game: Game, traffic: Traffic, **options: Any) -> None:
        super().__init__(commands.when_mentioned, help_command=None, **options)
        self.game = game
        self.traffic = traffic
        self.nicknames = Nicknames()
        self.tokens = Tokens()


Interaction = discord.Interaction[BaseBot]


def caller_of(interaction: Interaction) -> Caller:
    member, channel = interaction.user, interaction.channel
    if interaction.guild_id is None or channel is None or not isinstance(member, discord.Member):
        raise Refusal("GRUNT is played in a server: use this command there.")
    return Caller(
        interaction_id=interaction.id,
        guild_id=interaction.guild_id,
        channel_id=channel.id,
        user_id=member.id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        # `member.roles` drops the roles that are not cached, which without a bot user is all.
        # The server's own id is that of @everyone.
        role_ids=frozenset([interaction.guild_id, *member._roles]),
        manages_server=interaction.permissions.manage_guild
        or interaction.permissions.administrator,
    )
