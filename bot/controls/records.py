"""The log, undo, the rules, the settings and erasure."""

from bot.cards.card import Redraw
from bot.cards.help import rules_card
from bot.cards.log import full_entry, log_card, undone
from bot.cards.luck import luck_card
from bot.cards.privacy import ask_to_erase_server
from bot.cards.questions import confirmed
from bot.cards.settings import settings_card
from bot.controls.router import control, picks
from bot.play import log, privacy, settings, undo
from bot.reply.answer import answer
from bot.reply.host import Interaction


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
async def confirm_undo(interaction: Interaction, number: int) -> None:
    await answer(interaction, undo.undo(number), undone)


@control("rules")
async def rules(interaction: Interaction) -> None:
    [topic] = picks(interaction)
    await answer(interaction, settings.in_force(), lambda s: Redraw(rules_card(topic, s)))


@control("gmrole.clear")
async def clear_gm_role(interaction: Interaction) -> None:
    await answer(interaction, settings.change(gm_role=None), settings_card)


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
