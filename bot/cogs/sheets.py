"""/sheet, /party, /damage and /heal."""

from functools import partial

from discord.app_commands import Range, autocomplete, command, describe

from bot.cards.battle.melee import damage_card
from bot.cards.core.entries import discreet_reply
from bot.cards.heroes import sheets as cards
from bot.cogs import options as o
from bot.play.battle import wounds
from bot.play.heroes import queries
from bot.reply.answer import answer
from bot.reply.host import Interaction


@command(description="See a sheet, with a menu to roll from")
@describe(character=o.CHARACTER, public="Show it to the whole channel")
@autocomplete(character=o.anyone)
async def sheet(
    interaction: Interaction, character: str | None = None, public: bool = False
) -> None:
    draw = partial(cards.sheet_card, public=public)
    await answer(interaction, queries.sheet(character), draw, private=not public)


@command(description="See every hero in play at a glance")
async def party(interaction: Interaction) -> None:
    await answer(interaction, queries.party(), cards.party)


@command(description="Wound a foe or your own hero; rage, Rout and Fear are added for you")
@describe(
    amount="A number, before rage, Rout and Fear. For dice, use /roll or the Damage button",
    target="Who is hit",
    by="Who dealt it; your active hero, if a player hits a foe",
)
@autocomplete(target=o.names("woundable"), by=o.names("woundable"))
async def damage(
    interaction: Interaction, amount: Range[int, 0, wounds.MOST], target: str, by: str | None = None
) -> None:
    await answer(interaction, wounds.damage(amount, target, by), damage_card)


@command(description="Take wounds away, and win back hit points")
@describe(
    amount="How many wounds to take away, as the GM says",
    target="Who is healed; your active hero if left out",
)
@autocomplete(target=o.controlled)
async def heal(
    interaction: Interaction, amount: Range[int, 1, wounds.MOST], target: str | None = None
) -> None:
    await answer(interaction, wounds.heal(amount, target), discreet_reply, private=True)
