"""The log, and undo."""

from bot.cards.core.card import Redraw
from bot.cards.journal.log import full_entry, log_card, undo_reply
from bot.cards.journal.luck import luck_card
from bot.play.journal import log, undo
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picks


@control("log")
async def turn_log(interaction: Interaction, who: int, edge: int, way: str) -> None:
    move = log.page(who, edge, older=way == "older")
    await answer(interaction, move, lambda page: Redraw(log_card(page)))


@control("entry")
async def entry(interaction: Interaction) -> None:
    await answer(interaction, log.entry(int(picks(interaction)[0])), full_entry)


@control("luck")
async def luck(interaction: Interaction, who: int) -> None:
    await answer(interaction, log.luck(who), luck_card)


@control("undo")
async def confirm_undo(interaction: Interaction, number: int, stamp: str = "") -> None:
    await answer(interaction, undo.undo(number, stamp), undo_reply)
