"""/sheet and /party, and the menus that hang under a sheet."""

from functools import partial

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.cards.core.card import Redraw
from bot.cards.core.entries import entry_card
from bot.cards.heroes.menus import GrowthMenu, PreludeMenu, RollMenu
from bot.cards.heroes.sheets import (
    PartyPage,
    SheetButton,
    menu_growth_reply,
    menu_roll_reply,
    party_card,
    redraw_menus,
    sheet_card,
)
from bot.cogs import options
from bot.play.heroes import berserk, heroes, queries
from bot.play.rolls import actions
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picked


class Sheets(commands.Cog):
    @command(description="See a sheet, with a menu to roll from")
    @describe(character=options.CHARACTER, public="Show it to the whole channel")
    @autocomplete(character=options.anyone)
    async def sheet(
        self, interaction: Interaction, character: str | None = None, public: bool = False
    ) -> None:
        draw = partial(sheet_card, public=public)
        await answer(interaction, queries.sheet(character), draw, private=not public)

    @command(description="See every hero in play at a glance")
    async def party(self, interaction: Interaction) -> None:
        await answer(interaction, queries.party(), party_card)

    @control(SheetButton)
    async def open_sheet(self, interaction: Interaction, button: SheetButton) -> None:
        await answer(interaction, queries.sheet(button.who), sheet_card)

    @control(PartyPage)
    async def turn_party_page(self, interaction: Interaction, button: PartyPage) -> None:
        await answer(
            interaction, queries.party(), lambda roster: Redraw(party_card(roster, button.page))
        )

    @control(RollMenu)
    async def roll(self, interaction: Interaction, menu: RollMenu) -> None:
        *prayer, ability = picked(interaction).split()
        move = actions.check(menu.who, ability, prayer=bool(prayer))
        await answer(interaction, move, partial(menu_roll_reply, place=menu.place))

    @control(PreludeMenu)
    async def prelude(self, interaction: Interaction, menu: PreludeMenu) -> None:
        move = heroes.prelude(menu.who, picked(interaction))
        await answer(
            interaction, move, lambda view: [redraw_menus(view, menu.place), entry_card(view)]
        )

    @control(GrowthMenu)
    async def grow(self, interaction: Interaction, menu: GrowthMenu) -> None:
        move = berserk.grow(menu.who, picked(interaction), menu.held)
        await answer(interaction, move, partial(menu_growth_reply, place=menu.place))
