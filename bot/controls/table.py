"""The rules, and the table's settings."""

from bot.cards.card import Redraw
from bot.cards.rulebook import rules_card
from bot.cards.settings import settings_card
from bot.controls.router import control, picks
from bot.play import settings
from bot.reply.answer import answer
from bot.reply.host import Interaction


@control("rules")
async def rules(interaction: Interaction) -> None:
    [topic] = picks(interaction)
    await answer(interaction, settings.in_force(), lambda s: Redraw(rules_card(topic, s)))


@control("gmrole.clear")
async def clear_gm_role(interaction: Interaction) -> None:
    await answer(interaction, settings.change(gm_role=None), settings_card)
