"""The Discord client: the commands, the controls and the housekeeping, wired together."""

import logging
from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import tasks

from bot.cards.card import Card
from bot.cogs import COMMANDS
from bot.controls.router import route
from bot.play import housekeeping
from bot.play.game import Game
from bot.reply.answer import failure, show
from bot.reply.host import Host, Interaction
from bot.reply.traffic import Traffic

log = logging.getLogger(__name__)

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_OUTDATED = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)


class Tree(app_commands.CommandTree[Host]):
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


class GruntBot(Host):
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
        )
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        if self.shard_ids is None or 0 in self.shard_ids:
            await self.tree.sync()
        # Answers to interactions need no permission in any channel.
        invite = discord.utils.oauth_url(
            self.application_id or 0, permissions=discord.Permissions()
        )
        log.info("Invite the bot to a server: %s", invite)

    async def on_ready(self) -> None:
        log.info("Ready, in %d servers", len(self.guilds))
        if not self.keep_house.is_running():
            self.keep_house.start()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CLICKS:
            await route(interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await housekeeping.note_presence(self.game, guild.id, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await housekeeping.note_presence(self.game, guild.id, present=False)

    @tasks.loop(hours=1)
    async def keep_house(self) -> None:
        try:
            for guild_id in await housekeeping.sweep(self.game, self._is_present):
                log.info("Erased server %d, which removed the bot 30 days ago", guild_id)
        except Exception:  # left to discord.py, it would end the loop for good
            log.exception("Housekeeping failed, and will try again in an hour")

    def _is_present(self, guild_id: int) -> bool | None:
        """A guild in an outage is still listed. One on a shard that is not ours is unknown."""
        shard = self.get_shard((guild_id >> 22) % (self.shard_count or 1))
        return None if shard is None or shard.is_closed() else self.get_guild(guild_id) is not None

    async def close(self) -> None:
        self.keep_house.cancel()
        await super().close()
