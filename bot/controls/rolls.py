"""What hangs under a roll: Burn, Overreach, Reveal and Peek."""

from functools import partial

from bot.cards import rolls
from bot.cards.card import Redraw
from bot.cards.overreach import price_card, used
from bot.controls.router import control, picks
from bot.play import burning, overreach, recollection
from bot.reply.answer import answer
from bot.reply.host import Interaction
from rules.beats import OverreachUse


@control("burn")
async def burn(interaction: Interaction, number: int) -> None:
    private = interaction.message is not None and interaction.message.flags.ephemeral
    await answer(interaction, burning.burn(number), partial(rolls.burned, on_private_card=private))


@control("burn.pick")
async def pick_burn(interaction: Interaction, _part: int) -> None:
    await burn(interaction, int(picks(interaction)[0]))


@control("reveal")
async def reveal(interaction: Interaction, number: int) -> None:
    await answer(interaction, recollection.reveal(number), rolls.revealed)


@control("peek")
async def peek(interaction: Interaction, number: int) -> None:
    await answer(interaction, recollection.peek(number), rolls.peeked)


@control("overreach")
async def weigh(interaction: Interaction, number: int) -> None:
    await answer(interaction, overreach.weigh(number), price_card)


@control("overreach.page")
async def turn_page(interaction: Interaction, number: int, page: int) -> None:
    await answer(interaction, overreach.weigh(number), lambda p: Redraw(price_card(p, page)))


@control("overreach.pick")
async def pick_failure(interaction: Interaction, _part: int) -> None:
    await turn_page(interaction, int(picks(interaction)[0]), 0)


@control("overreach.use")
async def use_overreach(interaction: Interaction, number: int, use: OverreachUse) -> None:
    await answer(interaction, overreach.use(number, use), used)


@control("overreach.boost")
async def boost(interaction: Interaction, number: int) -> None:
    await answer(interaction, overreach.use(number, "boost", int(picks(interaction)[0])), used)
