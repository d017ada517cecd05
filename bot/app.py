"""The Discord client: the commands, the controls and the housekeeping, wired together."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands

from bot.cards.core.card import Card
from bot.cogs import COGS
from bot.cogs.table.upkeep import Upkeep
from bot.play.core.game import Game
from bot.play.episodes.going_on import after_any_move
from bot.reply import internals
from bot.reply.answer import failure, show
from bot.reply.bot_user import INVITE_PERMISSIONS
from bot.reply.host import BaseBot, Interaction
from bot.reply.router import Router
from bot.reply.traffic import Traffic

log = logging.getLogger(__name__)

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_STORE_NOTHING = ("roll", "rules", "help")
_OUTDATED = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)


class Tree(app_commands.CommandTree[BaseBot]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Only what goes wrong before a command reaches the reply path comes here."""
        if interaction.response.is_done():
            failure(interaction, error)
        elif isinstance(error, app_commands.TransformerError):
            sentence = "That person or role is not in this server: pick one from the list."
            await show(interaction, Card(content=sentence, private=True))
        elif isinstance(error, _OUTDATED):
            sentence = "Your Discord has an old list of commands: restart it, and try again."
            await show(interaction, Card(content=sentence, private=True))
        else:
            await show(interaction, failure(interaction, error))


class GruntBot(BaseBot):
    def __init__(
        self,
        game: Game,
        traffic: Traffic | None = None,
        *,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
    ) -> None:
        super().__init__(
            replace(game, after_any_move=after_any_move),
            traffic or Traffic(),
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,
            tree_cls=Tree,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._cogs = [cog() for cog in COGS]
        self.router = Router(self._cogs)
        for cog in self._cogs:
            self.publisher.register(cog)
        self._cached_before_identify: dict[int | None, list[discord.Guild]] = {}

    async def setup_hook(self) -> None:
        for cog in (*self._cogs, Upkeep(self)):
            await self.add_cog(cog)
        self._offer_outside_servers()
        if self.shard_ids is None or 0 in self.shard_ids:
            await self.tree.sync()
        # Play needs none of these. They let the bot keep old cards fresh, and act unasked.
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)
        log.info("Invite the bot to a server: %s", invite)

    def _offer_outside_servers(self) -> None:
        # Discord rejects the whole list if it declares an install that is not switched on.
        on_users = bool(self.application and self.application.user_integration_config)
        for command in self.tree.get_commands():
            if command.name in _STORE_NOTHING:
                command.allowed_installs = app_commands.AppInstallationType(
                    guild=True, user=on_users
                )
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=on_users
                )

    async def on_ready(self) -> None:
        log.info("Ready, in %d servers", len(self.guilds))

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CLICKS:
            await self.router.route(interaction)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self._cached_before_identify[shard_id] = [g for g in self.guilds if g.shard_id == shard_id]
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session replaces each guild that it lists, and discord.py keeps the rest too."""
        for guild in self._cached_before_identify.pop(shard_id, []):
            if self.get_guild(guild.id) is guild:
                internals.forget_guild(self, guild)
                self.dispatch("guild_remove", guild)
