"""Opening a sheet, and the menus that hang under it."""

from bot.cards.berserk import growth_card
from bot.cards.card import Piece, Redraw, Rewire
from bot.cards.entries import entry_card
from bot.cards.menus import Place, sheet_menus
from bot.cards.rolls import ask_to_check, roll_card
from bot.cards.sheets import party, refreshed, sheet_card
from bot.controls.router import control, picks
from bot.play import actions, berserk, heroes, looking
from bot.play.account import Account
from bot.play.actions import Action, CheckQuestion
from bot.play.berserk import GrowthQuestion
from bot.reply.answer import answer
from bot.reply.host import Interaction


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
    await answer(interaction, looking.with_growth(), sheet_card)


@control("sheet")
async def sheet(interaction: Interaction, who: int) -> None:
    await answer(interaction, looking.sheet(who), sheet_card)


@control("party")
async def turn_party(interaction: Interaction, page: int) -> None:
    await answer(interaction, looking.party(), lambda roster: Redraw(party(roster, page)))
