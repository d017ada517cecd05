"""/campaign."""

import discord
from discord.app_commands import (
    AppCommandChannel,
    AppCommandThread,
    Choice,
    autocomplete,
    command,
    describe,
)
from discord.ext import commands

from bot.cards.table.campaigns import (
    campaigns_card,
    deleted_card,
    linked_card,
    started_card,
    unlinked_card,
)
from bot.cogs import options
from bot.play.core.caller import Caller
from bot.play.core.game import Game
from bot.play.table import campaigns
from bot.play.table.campaigns import Channel
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.retry import SEND_ERRORS
from bot.store.campaigns import Campaign

AnyChannel = AppCommandChannel | AppCommandThread
_CHANNEL = "A channel, a thread or a whole forum; this one if left out"


async def _names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = await options.look(interaction, campaigns.names(typed)) or []
    return options.suggest(interaction, ((name, name) for name in found))


def _channel(interaction: Interaction, given: AnyChannel | None) -> Channel:
    place = given or interaction.channel
    channel_id = place.id if place else 0
    parent_id = None
    if isinstance(place, AppCommandThread | discord.Thread):
        parent_id = place.parent_id
    threads = interaction.guild.threads if interaction.guild else ()
    return Channel(channel_id, parent_id, tuple(t.id for t in threads if t.parent_id == channel_id))


async def _is_gone(interaction: Interaction, channel_id: int) -> bool:
    """For one that was deleted while the bot was off. An archived thread is not in the cache."""
    if interaction.client.get_channel(channel_id):
        return False
    try:
        await interaction.client.fetch_channel(channel_id)
    except SEND_ERRORS as error:
        return isinstance(error, discord.NotFound)
    return False


class Campaigns(commands.GroupCog, name="campaign", description="Run several games in one server"):
    @command(description="Start another game, in this channel and its threads (GM)")
    @describe(name="What the campaign is called", gm="Who runs it; you if left out")
    async def start(
        self, interaction: Interaction, name: options.Name, gm: discord.Member | None = None
    ) -> None:
        gm_id, is_bot = None, False
        if gm:
            interaction.client.nicknames.note(gm)
            gm_id, is_bot = gm.id, gm.bot
        move = campaigns.start(name, _channel(interaction, None), gm_id, is_bot=is_bot)
        await answer(interaction, move, started_card)

    @command(description="Play a campaign in one more channel, forum or thread (its GM)")
    @describe(name="The campaign to play there", channel=_CHANNEL)
    @autocomplete(name=_names)
    async def link(
        self, interaction: Interaction, name: str, channel: AnyChannel | None = None
    ) -> None:
        link = campaigns.link(name, _channel(interaction, channel))

        async def link_after_clearing(game: Game, caller: Caller) -> tuple[Campaign, Channel]:
            try:
                return await link(game, caller)
            except campaigns.TooManyChannels as full:
                gone = [
                    each for each in full.campaign.channels if await _is_gone(interaction, each)
                ]
                await campaigns.forget_channels(game, caller.guild_id, gone)
                return await link(game, caller)

        await answer(interaction, link_after_clearing, linked_card)

    @command(description="Give a channel, forum or thread back to the main campaign (GM)")
    @describe(channel=_CHANNEL)
    async def unlink(self, interaction: Interaction, channel: AnyChannel | None = None) -> None:
        await answer(interaction, campaigns.unlink(_channel(interaction, channel)), unlinked_card)

    @command(name="list", description="See this server's campaigns, their GMs and their channels")
    async def list_(self, interaction: Interaction) -> None:
        await answer(interaction, campaigns.listing(), campaigns_card, private=True)

    @command(description="Erase a campaign for good; asks first (its GM)")
    @describe(name="The campaign to erase")
    @autocomplete(name=_names)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await answer(interaction, campaigns.delete(name), deleted_card, private=True)
