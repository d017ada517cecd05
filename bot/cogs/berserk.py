"""/berserk."""

from discord.app_commands import Group, autocomplete, describe

from bot.cards.heroes.berserk import fury_card, night_card, rite_card
from bot.cogs import options as o
from bot.play.heroes import berserk
from bot.reply.answer import answer
from bot.reply.host import Interaction

group = Group(name="berserk", description="Rage, and what it costs")


@group.command(description="Become a berserker for good: stronger today, at a price in madness")
@describe(character=o.CHARACTER)
@autocomplete(character=o.controlled)
async def rite(interaction: Interaction, character: str | None = None) -> None:
    await answer(interaction, berserk.rite(character), rite_card)


@group.command(
    description="A berserker meets a fight and rages; joining a battle does this for you"
)
@describe(character=o.CHARACTER)
@autocomplete(character=o.controlled)
async def fury(interaction: Interaction, character: str | None = None) -> None:
    await answer(interaction, berserk.fury(character), fury_card)


@group.command(description="Nightfall for one hero: the rage ends in growth, madness or death")
@describe(character=o.CHARACTER)
@autocomplete(character=o.controlled)
async def night(interaction: Interaction, character: str | None = None) -> None:
    await answer(interaction, berserk.night(character), night_card)
