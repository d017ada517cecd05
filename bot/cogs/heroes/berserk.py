"""/berserk, and the controls of nightfall and growth."""

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.cards.core.card import Redraw
from bot.cards.core.questions import DONE
from bot.cards.core.sizes import page_slice
from bot.cards.heroes.berserk import (
    ConfirmFury,
    ConfirmGrowth,
    ConfirmNight,
    ConfirmRite,
    SpendGrowthButton,
    fury_card,
    growth_card,
    night_card,
    rite_card,
)
from bot.cards.heroes.nightfall import (
    ConfirmNightfall,
    NightfallMenu,
    NightfallPage,
    nightfall_question_card,
)
from bot.cards.heroes.sheets import sheet_card
from bot.cogs import options
from bot.play.heroes import berserk, nightfall, queries
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picked_ids


class Berserk(commands.GroupCog, name="berserk", description="Rage, and what it costs"):
    @command(description="Become a berserker for good: stronger today, at a price in madness")
    @describe(character=options.CHARACTER)
    @autocomplete(character=options.controlled)
    async def rite(self, interaction: Interaction, character: str | None = None) -> None:
        await answer(interaction, berserk.rite(character), rite_card)

    @command(description="A berserker meets a fight and rages; joining a battle does this for you")
    @describe(character=options.CHARACTER)
    @autocomplete(character=options.controlled)
    async def fury(self, interaction: Interaction, character: str | None = None) -> None:
        await answer(interaction, berserk.fury(character), fury_card)

    @command(description="Nightfall for one hero: the rage ends in growth, madness or death")
    @describe(character=options.CHARACTER)
    @autocomplete(character=options.controlled)
    async def night(self, interaction: Interaction, character: str | None = None) -> None:
        await answer(interaction, berserk.night(character), night_card)

    @control(ConfirmRite)
    async def confirm_rite(self, interaction: Interaction, confirm: ConfirmRite) -> None:
        await answer(
            interaction, berserk.rite(confirm.who, confirm.stamp), lambda r: [DONE, rite_card(r)]
        )

    @control(ConfirmFury)
    async def confirm_fury(self, interaction: Interaction, confirm: ConfirmFury) -> None:
        await answer(
            interaction, berserk.fury(confirm.who, confirm.stamp), lambda r: [DONE, fury_card(r)]
        )

    @control(ConfirmNight)
    async def confirm_night(self, interaction: Interaction, confirm: ConfirmNight) -> None:
        await answer(
            interaction, berserk.night(confirm.who, confirm.stamp), lambda r: [DONE, night_card(r)]
        )

    @control(SpendGrowthButton)
    async def open_growth(self, interaction: Interaction, _button: SpendGrowthButton) -> None:
        await answer(interaction, queries.with_growth(), sheet_card)

    @control(ConfirmGrowth)
    async def confirm_growth(self, interaction: Interaction, confirm: ConfirmGrowth) -> None:
        move = berserk.grow(confirm.who, confirm.ability, confirm.held, confirm.stamp)
        await answer(interaction, move, lambda result: [DONE, growth_card(result)])

    @control(NightfallPage)
    async def turn_nightfall_page(self, interaction: Interaction, button: NightfallPage) -> None:
        await answer(
            interaction,
            nightfall.look(button.draft_id),
            lambda night: Redraw(nightfall_question_card(night, button.page)),
        )

    @control(NightfallMenu)
    async def tick(self, interaction: Interaction, menu: NightfallMenu) -> None:
        move = nightfall.tick(menu.draft_id, page_slice(menu.page), picked_ids(interaction))
        await answer(
            interaction, move, lambda night: Redraw(nightfall_question_card(night, menu.page))
        )

    @control(ConfirmNightfall)
    async def confirm_nightfall(self, interaction: Interaction, confirm: ConfirmNightfall) -> None:
        await answer(
            interaction,
            nightfall.confirm(confirm.draft_id, confirm.stamp),
            lambda view: [DONE, night_card(view)],
        )
