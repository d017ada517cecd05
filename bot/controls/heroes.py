"""Making a hero, the sheet's menus, and the typed sheet's forms."""

from bot.cards import heroes as cards
from bot.cards.card import Piece, Redraw
from bot.cards.entries import entry_card
from bot.cards.menus import Place
from bot.cards.questions import confirmed
from bot.cards.rolls import roll_card
from bot.cards.sheets import party, refreshed, sheet_card
from bot.controls.router import control, picks, typed
from bot.play import actions, berserk, editing, heroes, looking
from bot.play.account import Account
from bot.reply.answer import answer, show
from bot.reply.host import Interaction


@control("newhero")
async def open_new_hero(interaction: Interaction) -> None:
    await show(interaction, cards.new_hero_form())


@control("newhero.form")
async def new_hero(interaction: Interaction) -> None:
    move = heroes.new(typed(interaction, "name"), typed(interaction, "pillar"))
    await answer(interaction, move, cards.made)


@control("pregen")
async def pregen(interaction: Interaction, template: str) -> None:
    await answer(interaction, heroes.pregen(template, once=True), cards.made)


@control("swap")
async def swap(interaction: Interaction, who: int) -> None:
    await answer(interaction, heroes.swap(who, *picks(interaction)[0].split()), cards.swapped)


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


@control("delete")
async def delete(interaction: Interaction, who: int, seen: int) -> None:
    await answer(interaction, heroes.delete(who, seen), confirmed)


@control("paste.form")
async def paste(interaction: Interaction) -> None:
    text, notes = typed(interaction, "sheet"), typed(interaction, "notes")
    move = editing.paste(text, notes)
    await answer(interaction, move, cards.submitted, typed=f"{text}\n\n{notes}")


@control("edit.form")
async def edit(interaction: Interaction, draft_id: int) -> None:
    text, notes = typed(interaction, "sheet"), typed(interaction, "notes")
    move = editing.edit(draft_id, text, notes)
    await answer(interaction, move, cards.submitted, typed=f"{text}\n\n{notes}")


@control("reopen")
async def reopen(interaction: Interaction, draft_id: int) -> None:
    await answer(interaction, editing.reopen(draft_id), cards.sheet_form, opens_form=True)
