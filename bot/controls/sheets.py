"""Opening a sheet, and the menus that hang under it."""

from bot.cards.core.card import Piece, Redraw, Rewire
from bot.cards.core.entries import entry_card
from bot.cards.heroes.berserk import growth_card
from bot.cards.heroes.menus import Place, sheet_menus
from bot.cards.heroes.sheets import party, refreshed, sheet_card
from bot.cards.rolls.rolls import ask_to_check, roll_card
from bot.play.core.entry_view import Account
from bot.play.heroes import berserk, heroes, queries
from bot.play.heroes.berserk import GrowthQuestion
from bot.play.rolls import actions
from bot.play.rolls.actions import Action, CheckQuestion
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picks


@control("roll")
async def roll(interaction: Interaction, who: int, place: Place) -> None:
    *prayer, ability = picks(interaction)[0].split()

    def draw(result: Action | CheckQuestion) -> list[Piece]:
        if isinstance(result, CheckQuestion):
            return [Rewire(sheet_menus(result.sheet, place)), ask_to_check(result)]
        return [refreshed(result.account, place), roll_card(result)]

    await answer(interaction, actions.check(who, ability, prayer=bool(prayer)), draw)


def _told_under(account: Account, place: Place) -> list[Piece]:
    return [refreshed(account, place), entry_card(account)]


@control("prelude")
async def prelude(interaction: Interaction, who: int, place: Place) -> None:
    move = heroes.prelude(who, picks(interaction)[0])
    await answer(interaction, move, lambda account: _told_under(account, place))


@control("grow")
async def grow(interaction: Interaction, who: int, place: Place, held: int) -> None:
    def draw(result: Account | GrowthQuestion) -> list[Piece]:
        if isinstance(result, GrowthQuestion):
            return [Rewire(sheet_menus(result.sheet, place)), growth_card(result)]
        return _told_under(result, place)

    await answer(interaction, berserk.grow(who, picks(interaction)[0], held), draw)


@control("growth")
async def growth(interaction: Interaction) -> None:
    await answer(interaction, queries.with_growth(), sheet_card)


@control("sheet")
async def sheet(interaction: Interaction, who: int) -> None:
    await answer(interaction, queries.sheet(who), sheet_card)


@control("party")
async def turn_party(interaction: Interaction, page: int) -> None:
    await answer(interaction, queries.party(), lambda roster: Redraw(party(roster, page)))
