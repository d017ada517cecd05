"""Opening a sheet, and the menus that hang under it."""

from bot.cards.card import Piece, Redraw
from bot.cards.entries import entry_card
from bot.cards.menus import Place
from bot.cards.rolls import roll_card
from bot.cards.sheets import party, refreshed, sheet_card
from bot.controls.router import control, picks
from bot.play import actions, berserk, heroes, looking
from bot.play.account import Account
from bot.reply.answer import answer
from bot.reply.host import Interaction


@control("roll")
async def roll(interaction: Interaction, who: int, place: Place) -> None:
    *prayer, ability = picks(interaction)[0].split()
    await answer(
        interaction,
        actions.check(who, ability, prayer=bool(prayer)),
        lambda action: [refreshed(action.account, place), roll_card(action)],
    )


def _told_under(account: Account, place: Place) -> list[Piece]:
    return [refreshed(account, place), entry_card(account)]


@control("prelude")
async def prelude(interaction: Interaction, who: int, place: Place) -> None:
    move = heroes.prelude(who, picks(interaction)[0])
    await answer(interaction, move, lambda account: _told_under(account, place))


@control("grow")
async def grow(interaction: Interaction, who: int, place: Place, held: int) -> None:
    move = berserk.grow(who, picks(interaction)[0], held)
    await answer(interaction, move, lambda account: _told_under(account, place))


@control("growth")
async def growth(interaction: Interaction) -> None:
    await answer(interaction, looking.with_growth(), sheet_card)


@control("sheet")
async def sheet(interaction: Interaction, who: int) -> None:
    await answer(interaction, looking.sheet(who), sheet_card)


@control("party")
async def turn_party(interaction: Interaction, page: int) -> None:
    await answer(interaction, looking.party(), lambda roster: Redraw(party(roster, page)))
