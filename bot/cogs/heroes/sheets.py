"""/sheet, /party and /say."""

from functools import partial

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.cards.core.card import Card, Redraw
from bot.cards.heroes.party import PartyPage, party_card
from bot.cards.heroes.sheets import PictureButton, sheet_card, speech_card
from bot.cards.story.fallen import fallen_card
from bot.cogs import options
from bot.cogs.heroes.uploads import off_the_loop
from bot.play.core.caller import Caller
from bot.play.core.game import Game
from bot.play.heroes import portraits, queries
from bot.play.story.fallen import the_fallen
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control
from rules.character import Character


class Sheets(commands.Cog):
    @command(description="See a sheet. From your own, you can roll, change gear and much more")
    @describe(character=options.CHARACTER, public="Show it to the whole channel")
    @autocomplete(character=options.anyone)
    async def sheet(
        self, interaction: Interaction, character: str | None = None, public: bool = False
    ) -> None:
        draw = partial(sheet_card, place="public" if public else "sheet")
        await answer(interaction, queries.sheet(character), draw, private=not public)

    @command(description="See every hero in play at a glance")
    @describe(fallen="See the dead instead: how each died, with deeds and kills")
    async def party(self, interaction: Interaction, fallen: bool = False) -> None:
        if fallen:
            await answer(interaction, the_fallen(), fallen_card)
        else:
            await answer(interaction, queries.party(), party_card)

    @command(description="Speak as your hero, under their name and portrait")
    @describe(
        text="What they say, in up to 1,500 characters",
        character="Who speaks; your own hero if left out. A GM may type any name",
    )
    @autocomplete(character=options.controlled)
    async def say(self, interaction: Interaction, text: str, character: str | None = None) -> None:
        await answer(interaction, portraits.say(character, text), speech_card, typed=text)

    @control(PartyPage)
    async def turn_party_page(self, interaction: Interaction, button: PartyPage) -> None:
        await answer(
            interaction, queries.party(), lambda roster: Redraw(party_card(roster, button.page))
        )

    @control(PictureButton)
    async def picture(self, interaction: Interaction, button: PictureButton) -> None:
        async def look_and_draw(game: Game, caller: Caller) -> Card:
            view = await queries.in_full(button.who)(game, caller)
            return await off_the_loop(_picture, view.sheet.character, view.portrait)

        await answer(interaction, look_and_draw, lambda card: card, private=True)


def _picture(character: Character, portrait: bytes | None) -> Card:
    from bot.cards.heroes.picture import draw_sheet, picture_card  # on first use, to save memory

    return picture_card(character, draw_sheet(character, portrait))
