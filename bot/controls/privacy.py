"""Confirming an erasure."""

from bot.cards.core.card import Redraw
from bot.cards.core.entries import entry_card
from bot.cards.core.questions import DONE
from bot.cards.table.privacy import ask_to_erase_server
from bot.play.table import privacy
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control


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
