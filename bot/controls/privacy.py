"""Confirming an erasure."""

from bot.cards.card import Redraw
from bot.cards.entries import entry_card
from bot.cards.privacy import ask_to_erase_server
from bot.cards.questions import DONE
from bot.controls.router import control
from bot.play import privacy
from bot.reply.answer import answer
from bot.reply.host import Interaction


@control("erase.mine")
async def erase_mine(interaction: Interaction, stamp: str = "") -> None:
    await answer(interaction, privacy.erase_mine(stamp), lambda r: [DONE, entry_card(r)])


@control("erase.ask")
async def ask_about_server(interaction: Interaction) -> None:
    move = privacy.ask_to_erase_server()
    await answer(interaction, move, lambda question: Redraw(ask_to_erase_server(question)))


@control("erase.server")
async def erase_server(interaction: Interaction, stamp: str) -> None:
    await answer(interaction, privacy.erase_server(stamp), lambda r: [DONE, entry_card(r)])
