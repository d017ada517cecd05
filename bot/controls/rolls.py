"""What hangs under a roll: Burn, Overreach, Reveal and Peek."""

from bot.cards import rolls
from bot.cards.card import Redraw
from bot.cards.overreach import exacted, price_card
from bot.controls.router import control, picks
from bot.play import actions, overreach, recollection
from bot.reply.answer import answer
from bot.reply.host import Interaction
from rules.beats import OverreachUse


@control("burn")
async def burn(interaction: Interaction, number: int) -> None:
    await answer(interaction, actions.burn(number), rolls.burned)


@control("reveal")
async def reveal(interaction: Interaction, number: int) -> None:
    await answer(interaction, recollection.reveal(number), rolls.revealed)


@control("peek")
async def peek(interaction: Interaction, number: int) -> None:
    await answer(interaction, recollection.peek(number), rolls.peeked)


@control("overreach")
async def weigh(interaction: Interaction, number: int) -> None:
    await answer(interaction, overreach.weigh(number), price_card)


@control("price.page")
async def turn_page(interaction: Interaction, number: int, page: int) -> None:
    await answer(interaction, overreach.weigh(number), lambda p: Redraw(price_card(p, page)))


@control("price.pick")
async def pick_failure(interaction: Interaction, _part: int) -> None:
    await turn_page(interaction, int(picks(interaction)[0]), 0)


@control("price")
async def exact(interaction: Interaction, number: int, use: OverreachUse) -> None:
    await answer(interaction, overreach.exact(number, use), exacted)


@control("boost")
async def boost(interaction: Interaction, number: int) -> None:
    await answer(interaction, overreach.exact(number, "boost", int(picks(interaction)[0])), exacted)
