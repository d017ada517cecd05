"""/campaign."""

import discord
from discord.app_commands import Choice, autocomplete, command, describe
from discord.ext import commands

from bot.cards.table.campaigns import (
    ConfirmDeleteCampaign,
    campaigns_card,
    delete_question_card,
    deleted_reply,
    linked_card,
    started_card,
    unlinked_card,
)
from bot.cogs import options
from bot.play.table import campaigns
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control


async def _names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = await options.look(interaction, campaigns.names(typed)) or []
    return [Choice(name=name, value=name) for name in found]


class Campaigns(commands.GroupCog, name="campaign", description="Run several games in one server"):
    @command(description="Start another game, in this channel and its threads (GM)")
    @describe(name="What the campaign is called", gm="Who runs it; you if left out")
    async def start(
        self, interaction: Interaction, name: options.Name, gm: discord.Member | None = None
    ) -> None:
        if gm:
            interaction.client.nicknames.note(gm)
        move = campaigns.start(name, gm.id if gm else None, is_bot=bool(gm and gm.bot))
        await answer(interaction, move, started_card)

    @command(description="Play a campaign in this channel or thread too (its GM)")
    @describe(name="The campaign to play here")
    @autocomplete(name=_names)
    async def link(self, interaction: Interaction, name: str) -> None:
        await answer(interaction, campaigns.link(name), linked_card)

    @command(description="Give this channel or thread back to the main campaign (GM)")
    async def unlink(self, interaction: Interaction) -> None:
        await answer(interaction, campaigns.unlink(), unlinked_card)

    @command(name="list", description="See this server's campaigns, their GMs and their channels")
    async def list_(self, interaction: Interaction) -> None:
        await answer(interaction, campaigns.listing(), campaigns_card, private=True)

    @command(description="Erase a campaign for good; asks first (its GM)")
    @describe(name="The campaign to erase")
    @autocomplete(name=_names)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await answer(interaction, campaigns.ask_to_delete(name), delete_question_card, private=True)

    @control(ConfirmDeleteCampaign)
    async def confirm_delete(
        self, interaction: Interaction, confirm: ConfirmDeleteCampaign
    ) -> None:
        await answer(
            interaction, campaigns.delete(confirm.campaign_id, confirm.stamp), deleted_reply
        )
