"""Confirming an erasure."""

from bot.cards.card import Redraw
from bot.cards.privacy import ask_to_erase_server
from bot.cards.questions import confirmed
from bot.controls.router import control
from bot.play import privacy
from bot.reply.answer import answer
from bot.reply.host import Interaction


@control("erase.mine")
async def erase_mine(interaction: Interaction) -> None:
    await answer(interaction, privacy.erase_mine(), confirmed)


@control("erase.ask")
async def ask_about_server(interaction: Interaction) -> None:
    move = privacy.before_erasing_server()
    await answer(interaction, move, lambda seen: Redraw(ask_to_erase_server(seen)))


@control("erase.server")
async def erase_server(interaction: Interaction, seen: int) -> None:
    await answer(interaction, privacy.erase_server(seen), confirmed)
