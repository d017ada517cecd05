"""The rules, and the table's settings."""

from bot.cards.core.card import Redraw
from bot.cards.table.rulebook import rules_card
from bot.cards.table.settings import settings_card
from bot.play.table import settings
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picks


@control("rules")
async def rules(interaction: Interaction) -> None:
    [topic] = picks(interaction)
    await answer(interaction, settings.in_force(), lambda s: Redraw(rules_card(topic, s)))


@control("gmrole.clear")
async def clear_gm_role(interaction: Interaction) -> None:
    await answer(interaction, settings.change(gm_role=None), settings_card)
