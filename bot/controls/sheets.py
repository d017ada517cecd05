"""Opening a sheet, and the menus that hang under it."""

from bot.cards.core.card import Redraw, ReplaceControls, ReplyPart
from bot.cards.core.entries import entry_card
from bot.cards.heroes.berserk import growth_card
from bot.cards.heroes.menus import Place, sheet_menus
from bot.cards.heroes.sheets import party, redraw_menus, sheet_card
from bot.cards.rolls.rolls import ask_to_check, roll_card
from bot.play.core.entry_view import EntryView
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

    def draw(result: Action | CheckQuestion) -> list[ReplyPart]:
        if isinstance(result, CheckQuestion):
            return [ReplaceControls(sheet_menus(result.sheet, place)), ask_to_check(result)]
        return [redraw_menus(result.view, place), roll_card(result)]

    await answer(interaction, actions.check(who, ability, prayer=bool(prayer)), draw)


def _told_under(view: EntryView, place: Place) -> list[ReplyPart]:
    return [redraw_menus(view, place), entry_card(view)]


@control("prelude")
async def prelude(interaction: Interaction, who: int, place: Place) -> None:
    move = heroes.prelude(who, picks(interaction)[0])
    await answer(interaction, move, lambda view: _told_under(view, place))


@control("grow")
async def grow(interaction: Interaction, who: int, place: Place, held: int) -> None:
    def draw(result: EntryView | GrowthQuestion) -> list[ReplyPart]:
        if isinstance(result, GrowthQuestion):
            return [ReplaceControls(sheet_menus(result.sheet, place)), growth_card(result)]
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
