"""The Discord client: the commands, the controls and the housekeeping, wired together."""

import logging
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import tasks

from bot.cards.core.card import Card
from bot.cogs import COGS
from bot.play.core.game import Game
from bot.play.table import housekeeping
from bot.reply.answer import failure, show
from bot.reply.host import BaseBot, Interaction, server_of
from bot.reply.router import Router
from bot.reply.traffic import Traffic
from bot.store.faults import Unavailable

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
            game,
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
        # Servers with no bot user that have been played in since the last sweep.
        self._played: set[int] = set()
        self._cached_before_identify: dict[int | None, list[discord.Guild]] = {}

    async def setup_hook(self) -> None:
        for cog in self._cogs:
            await self.add_cog(cog)
        self._offer_outside_servers()
        if self.shard_ids is None or 0 in self.shard_ids:
            await self.tree.sync()
        # Answers to interactions need no permission in any channel.
        invite = discord.utils.oauth_url(
            self.application_id or 0, permissions=discord.Permissions()
        )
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
        if not self.run_housekeeping.is_running():
            self.run_housekeeping.start()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CLICKS:
            await self.router.route(interaction)
        await self._note_play(interaction)

    async def _note_play(self, interaction: Interaction) -> None:
        """A server that added the commands without the bot user shows itself in no other way."""
        guild_id = server_of(interaction)
        if guild_id is None or guild_id in self._played or self.get_guild(guild_id):
            return
        self._played.add(guild_id)
        # Stored at once, or a restart would forget it. If that fails, the next sweep stores it.
        with suppress(Unavailable):
            await housekeeping.note_presence(self.game, guild_id, present=True)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self._cached_before_identify[shard_id] = [g for g in self.guilds if g.shard_id == shard_id]
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session replaces each guild that it lists, and discord.py keeps the rest too."""
        for guild in self._cached_before_identify.pop(shard_id, []):
            if self.get_guild(guild.id) is guild:
                self._connection._remove_guild(guild)
                self.dispatch("guild_remove", guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await housekeeping.note_presence(self.game, guild.id, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await housekeeping.note_presence(self.game, guild.id, present=False)

    @tasks.loop(hours=1)
    async def run_housekeeping(self) -> None:
        played, self._played = self._played, set()

        def is_present(guild_id: int) -> bool | None:
            return guild_id in played or guild_id in self._played or self._has_bot_user(guild_id)

        try:
            for guild_id in await housekeeping.sweep(self.game, is_present):
                log.info("Erased server %d, after 30 days with no bot user and no play", guild_id)
        except Exception:  # left to discord.py, it would end the loop for good
            log.exception("Housekeeping failed, and will try again in an hour")
            self._played |= played

    def _has_bot_user(self, guild_id: int) -> bool | None:
        """A guild in an outage is still listed. One on a shard that is not ours is unknown."""
        shard = self.get_shard((guild_id >> 22) % (self.shard_count or 1))
        return None if shard is None or shard.is_closed() else self.get_guild(guild_id) is not None

    async def close(self) -> None:
        self.run_housekeeping.cancel()
        await super().close()
