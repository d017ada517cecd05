"""Confirming madness, rites, furies and nightfall."""

from bot.cards.card import Redraw
from bot.cards.nightfall import dusk_card
from bot.cards.questions import CANCELLED, confirmed
from bot.cards.sizes import page_slice
from bot.controls.router import control, picks
from bot.play import berserk, nightfall
from bot.play.madness import madness
from bot.reply.answer import answer, show
from bot.reply.host import Interaction


@control("cancel")
async def cancel(interaction: Interaction) -> None:
    await show(interaction, CANCELLED)


@control("madness")
async def check_madness(interaction: Interaction, who: int, seen: int, secret: int) -> None:
    await answer(interaction, madness(who, secret=bool(secret), seen=seen), confirmed)


@control("rite")
async def rite(interaction: Interaction, who: int, seen: int) -> None:
    await answer(interaction, berserk.rite(who, seen), confirmed)


@control("fury")
async def fury(interaction: Interaction, who: int, seen: int) -> None:
    await answer(interaction, berserk.fury(who, seen), confirmed)


@control("night")
async def night(interaction: Interaction, who: int, seen: int) -> None:
    await answer(interaction, berserk.night(who, seen), confirmed)


@control("nightfall.page")
async def turn_page(interaction: Interaction, draft_id: int, page: int) -> None:
    await answer(interaction, nightfall.look(draft_id), lambda d: Redraw(dusk_card(d, page)))


@control("nightfall.tick")
async def tick(interaction: Interaction, draft_id: int, page: int) -> None:
    move = nightfall.tick(draft_id, page_slice(page), [int(who) for who in picks(interaction)])
    await answer(interaction, move, lambda dusk: Redraw(dusk_card(dusk, page)))


@control("nightfall.fall")
async def fall(interaction: Interaction, draft_id: int) -> None:
    await answer(interaction, nightfall.fall(draft_id), confirmed)
