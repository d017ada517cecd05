"""Confirm and Cancel, under a question about one hero."""

from bot.cards.core.questions import CANCELLED, DONE
from bot.cards.heroes import berserk as cards
from bot.play.heroes import berserk
from bot.play.rolls.madness import madness
from bot.reply.answer import answer, show
from bot.reply.host import Interaction
from bot.reply.router import control


@control("cancel")
async def cancel(interaction: Interaction) -> None:
    await show(interaction, CANCELLED)


@control("madness")
async def check_madness(interaction: Interaction, who: int, stamp: str, secret: int) -> None:
    move = madness(who, secret=bool(secret), confirmed=stamp)
    await answer(interaction, move, lambda result: [DONE, *cards.madness_reply(result)])


@control("rite")
async def rite(interaction: Interaction, who: int, stamp: str) -> None:
    await answer(interaction, berserk.rite(who, stamp), lambda r: [DONE, cards.rite_card(r)])


@control("fury")
async def fury(interaction: Interaction, who: int, stamp: str) -> None:
    await answer(interaction, berserk.fury(who, stamp), lambda r: [DONE, cards.fury_card(r)])


@control("night")
async def night(interaction: Interaction, who: int, stamp: str) -> None:
    await answer(interaction, berserk.night(who, stamp), lambda r: [DONE, cards.night_card(r)])


@control("grow.confirm")
async def grow(interaction: Interaction, who: int, stamp: str, ability: str, held: int) -> None:
    move = berserk.grow(who, ability, held, stamp)
    await answer(interaction, move, lambda result: [DONE, cards.growth_card(result)])
