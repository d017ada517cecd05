"""/berserk, and the controls of nightfall and growth."""

from discord.app_commands import command
from discord.ext import commands

from bot.cards.core.entries import entry_card
from bot.cards.core.sizes import page_slice
from bot.cards.heroes.berserk import SpendGrowthButton, night_card
from bot.cards.heroes.nightfall import NightfallMenu, NightfallPage
from bot.cards.heroes.sheets import sheet_card
from bot.cogs import options
from bot.play.heroes import berserk, nightfall, queries
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picked_ids


class Berserk(commands.GroupCog, name="berserk", description="Rage, and what it costs"):
    @command(description="Become a berserker for good: stronger today, at a price in madness")
    @options.with_character
    async def rite(self, interaction: Interaction, character: str | None = None) -> None:
        await answer(interaction, berserk.rite(character), entry_card)

    @command(description="A berserker meets a fight and rages; joining a battle does this for you")
    @options.with_character
    async def fury(self, interaction: Interaction, character: str | None = None) -> None:
        await answer(interaction, berserk.fury(character), entry_card)

    @command(description="Nightfall for one hero: the rage ends in growth, madness or death")
    @options.with_character
    async def night(self, interaction: Interaction, character: str | None = None) -> None:
        await answer(interaction, berserk.night(character), night_card)

    @control(SpendGrowthButton)
    async def open_growth(self, interaction: Interaction, _button: SpendGrowthButton) -> None:
        await answer(interaction, queries.with_growth(), sheet_card)

    @control(NightfallPage)
    async def turn_nightfall_page(self, interaction: Interaction, button: NightfallPage) -> None:
        move = nightfall.ask_again(button.draft_id, button.page, page_slice(button.page), None)
        await answer(interaction, move, night_card)

    @control(NightfallMenu)
    async def tick(self, interaction: Interaction, menu: NightfallMenu) -> None:
        shown, ticks = page_slice(menu.page), picked_ids(interaction)
        await answer(
            interaction, nightfall.ask_again(menu.draft_id, menu.page, shown, ticks), night_card
        )
