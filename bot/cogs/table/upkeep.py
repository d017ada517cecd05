"""What the bot does unasked: noting where it is, keeping time, and clearing away what is due."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord
from discord.ext import commands, tasks

from bot.play.table import campaigns, erasing, housekeeping
from bot.reply.clock import Clock
from bot.reply.host import BaseBot, Interaction, server_of
from bot.store import presence
from bot.store.engines import is_sqlite, sqlite_path
from bot.store.faults import Unavailable
from bot.store.sqlite.copies import delete_old_upgrade_copies

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3600


class Upkeep(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self._bot, self._game = bot, bot.game
        self._last_sweep: float | None = None
        self.clock = Clock(bot)
        # Servers with no bot user whose play has been noted.
        self._noted: set[int] = set()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()
            self.clock.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()
        self.clock.stop()
        await self._bot.publisher.places.flush()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await housekeeping.note_presence(self._game, guild.id, presence.MEMBER)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._noted.discard(guild.id)
        await housekeeping.note_presence(self._game, guild.id, presence.JUST_REMOVED)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Play without the bot user shows that the server has the commands, and is not gone."""
        guild_id = server_of(interaction)
        if guild_id and guild_id not in self._noted and not self._bot.get_guild(guild_id):
            with suppress(Unavailable):
                await housekeeping.note_presence(self._game, guild_id, presence.COMMANDS_ONLY)
                self._noted.add(guild_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = (each.id for each in channel.guild.threads if each.parent_id == channel.id)
        await campaigns.forget_channels(self._game, channel.guild.id, [channel.id, *threads])

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await campaigns.forget_channels(self._game, deleted.guild_id, [deleted.thread_id])

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def sweep(self) -> None:
        with _logging_failure():
            await self._bot.publisher.places.flush()
            gone = await housekeeping.sweep(self._game, self._has_bot_user, self._ran())
            await erasing.finish(self._game, lambda each: self._has_bot_user(each) is not None)
            for guild_id in gone:
                log.info("Erased server %d, 30 days after it removed the bot", guild_id)
            if is_sqlite(url := self._game.database.url):
                for copy in delete_old_upgrade_copies(sqlite_path(url)):
                    log.info("Deleted %s, which was kept from before an upgrade", copy)

    def _ran(self) -> int:
        """Seconds since the last sweep, measured, as a jump of the clock brings extra sweeps."""
        before, self._last_sweep = self._last_sweep, asyncio.get_running_loop().time()
        if before is None:
            return 0
        return min(round(self._last_sweep - before), SWEEP_SECONDS)

    def _has_bot_user(self, guild_id: int) -> bool | None:
        """A guild in an outage is still listed. One on a shard that is not ours is unknown."""
        bot = self._bot
        shard = bot.get_shard((guild_id >> 22) % (bot.shard_count or 1))
        if shard is None or shard.is_closed():
            return None
        return bot.get_guild(guild_id) is not None


@contextmanager
def _logging_failure() -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        log.warning("Housekeeping must wait, as the database is unavailable: %s", error)
    except Exception:
        log.exception("Housekeeping failed, and will be tried again")
