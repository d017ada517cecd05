"""/privacy."""

from discord.app_commands import command
from discord.ext import commands

from bot.cards.core.entries import entry_card
from bot.cards.table.privacy import EraseServerButton, stored_data_card
from bot.play.table import privacy
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control


class Privacy(commands.GroupCog, name="privacy", description="What the bot keeps about you"):
    @command(description="See what the bot keeps about you in this server")
    async def show(self, interaction: Interaction) -> None:
        await answer(interaction, privacy.stored_data(), stored_data_card, private=True)

    @command(description="Erase your data here or, with Manage Server, everyone's; asks first")
    async def erase(self, interaction: Interaction) -> None:
        await answer(interaction, privacy.erase_mine(), entry_card, private=True)

    @control(EraseServerButton)
    async def erase_server(self, interaction: Interaction, _button: EraseServerButton) -> None:
        await answer(interaction, privacy.erase_server(), entry_card)
