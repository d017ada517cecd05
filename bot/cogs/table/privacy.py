"""/privacy."""

from discord.app_commands import command
from discord.ext import commands

from bot.cards.core.card import Redraw
from bot.cards.core.entries import entry_card
from bot.cards.core.questions import DONE
from bot.cards.table.privacy import (
    ConfirmErase,
    ConfirmEraseServer,
    EraseServerButton,
    erase_question_card,
    erase_server_question_card,
    stored_data_card,
)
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
        await answer(interaction, privacy.ask_to_erase(), erase_question_card, private=True)

    @control(ConfirmErase)
    async def confirm_erase(self, interaction: Interaction, confirm: ConfirmErase) -> None:
        await answer(
            interaction, privacy.erase_mine(confirm.stamp), lambda view: [DONE, entry_card(view)]
        )

    @control(EraseServerButton)
    async def ask_about_server(self, interaction: Interaction, _button: EraseServerButton) -> None:
        await answer(
            interaction,
            privacy.ask_to_erase_server(),
            lambda question: Redraw(erase_server_question_card(question)),
        )

    @control(ConfirmEraseServer)
    async def confirm_erase_server(
        self, interaction: Interaction, confirm: ConfirmEraseServer
    ) -> None:
        await answer(
            interaction, privacy.erase_server(confirm.stamp), lambda view: [DONE, entry_card(view)]
        )
