"""Confirm and Cancel, under a question about one hero."""

from bot.cards.questions import CANCELLED, confirmed
from bot.controls.router import control
from bot.play import berserk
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
