"""/privacy."""

from discord.app_commands import Group

from bot.cards.table.privacy import ask_to_erase, stored_data_card
from bot.play.table import privacy
from bot.reply.answer import answer
from bot.reply.host import Interaction

group = Group(name="privacy", description="What the bot keeps about you")


@group.command(description="See what the bot keeps about you in this server")
async def show(interaction: Interaction) -> None:
    await answer(interaction, privacy.kept(), stored_data_card, private=True)


@group.command(description="Erase your data here or, with Manage Server, everyone's; asks first")
async def erase(interaction: Interaction) -> None:
    await answer(interaction, privacy.ask_to_erase(), ask_to_erase, private=True)
