"""/sheet and /party, and the menus that hang under a sheet."""

from functools import partial

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.cards.core.card import Card, Redraw
from bot.cards.heroes.menus import GrowthMenu, PreludeMenu, RollMenu
from bot.cards.heroes.picture import draw_sheet, picture_card
from bot.cards.heroes.sheets import (
    PartyPage,
    Picked,
    PictureButton,
    SheetButton,
    menu_reply,
    party_card,
    sheet_card,
)
from bot.cards.story.fallen import fallen_card
from bot.cogs import options
from bot.cogs.heroes.imaging import off_the_loop
from bot.play.core.caller import Caller
from bot.play.core.game import Game, Move
from bot.play.heroes import berserk, heroes, queries
from bot.play.rolls import actions
from bot.play.story.fallen import the_fallen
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
    @describe(fallen="See the dead instead: how each died, with deeds and kills")
    async def party(self, interaction: Interaction, fallen: bool = False) -> None:
        if fallen:
            await answer(interaction, the_fallen(), fallen_card)
        else:
            await answer(interaction, queries.party(), party_card)

    @control(SheetButton)
    async def open_sheet(self, interaction: Interaction, button: SheetButton) -> None:
        await answer(interaction, queries.sheet(button.who), sheet_card)

    @control(PartyPage)
    async def turn_party_page(self, interaction: Interaction, button: PartyPage) -> None:
        await answer(
            interaction, queries.party(), lambda roster: Redraw(party_card(roster, button.page))
        )

    @control(PictureButton)
    async def picture(self, interaction: Interaction, button: PictureButton) -> None:
        async def look_and_draw(game: Game, caller: Caller) -> Card:
            character, portrait = await queries.for_picture(button.who)(game, caller)
            return picture_card(character, await off_the_loop(draw_sheet, character, portrait))

        await answer(interaction, look_and_draw, lambda card: card, private=True)

    @control(RollMenu)
    async def roll(self, interaction: Interaction, menu: RollMenu) -> None:
        *prayer, ability = picked(interaction).split()
        await _answer_pick(interaction, menu, actions.check(menu.who, ability, prayer=bool(prayer)))

    @control(PreludeMenu)
    async def prelude(self, interaction: Interaction, menu: PreludeMenu) -> None:
        await _answer_pick(interaction, menu, heroes.prelude(menu.who, picked(interaction)))

    @control(GrowthMenu)
    async def grow(self, interaction: Interaction, menu: GrowthMenu) -> None:
        move = berserk.grow(menu.who, picked(interaction), menu.held)
        await _answer_pick(interaction, menu, move)


async def _answer_pick(
    interaction: Interaction, menu: RollMenu | PreludeMenu | GrowthMenu, move: Move[Picked]
) -> None:
    async def with_portrait(game: Game, caller: Caller) -> tuple[Picked, bytes | None]:
        # Read first, so that nothing can fail once the move has been played.
        portrait = None if menu.place == "card" else await queries.portrait(menu.who)(game, caller)
        return await move(game, caller), portrait

    await answer(interaction, with_portrait, lambda both: menu_reply(*both, menu.place))
