"""/check, /pray, /madness, /roll and /odds."""

from discord.app_commands import autocomplete, command, describe

from bot.cards.heroes.berserk import madness_reply
from bot.cards.rolls.odds import odds_card
from bot.cards.rolls.rolls import check_reply, roll_reply
from bot.cogs import options as o
from bot.play.heroes import queries
from bot.play.rolls import actions, free_dice
from bot.play.rolls.madness import madness as madness_check
from bot.reply.answer import answer
from bot.reply.host import Interaction


@command(description="Try something: roll at or under a score, and see all that follows")
@describe(ability=o.ABILITY, action=o.ACTION, edge=o.EDGE, character=o.CHARACTER, secret=o.SECRET)
@autocomplete(ability=o.any_score, character=o.controlled)
async def check(
    interaction: Interaction,
    ability: str,
    action: o.Action = "",
    edge: o.Edge | None = None,
    character: str | None = None,
    secret: bool = False,
) -> None:
    move = actions.check(character, ability, action=action, edge=edge, secret=secret)
    await answer(interaction, move, check_reply, private=secret)


@command(description="Forced to use an ability of 1? Pray: a 1 or a 6 succeeds")
@describe(
    ability="One of your abilities that is at 1",
    action=o.ACTION,
    edge=o.EDGE,
    character=o.CHARACTER,
    secret=o.SECRET,
)
@autocomplete(ability=o.prayable, character=o.controlled)
async def pray(
    interaction: Interaction,
    ability: str,
    action: o.Action = "",
    edge: o.Edge | None = None,
    character: str | None = None,
    secret: bool = False,
) -> None:
    move = actions.check(character, ability, action=action, edge=edge, secret=secret, prayer=True)
    await answer(interaction, move, check_reply, private=secret)


@command(description="Make a madness check when the GM calls for one; madness rises either way")
@describe(character=o.CHARACTER, secret=o.SECRET)
@autocomplete(character=o.controlled)
async def madness(
    interaction: Interaction, character: str | None = None, secret: bool = False
) -> None:
    await answer(
        interaction, madness_check(character, secret=secret), madness_reply, private=secret
    )


@command(description="Roll any dice, with no hero and no rules")
@describe(dice="Such as 2d6+1, 4d6k3, d%, d20<=12, or d8 # spear", secret=o.SECRET)
async def roll(interaction: Interaction, dice: str, secret: bool = False) -> None:
    await answer(interaction, free_dice.roll(dice, secret=secret), roll_reply, private=secret)


@command(description="See the exact chances of a check, without rolling it")
@describe(ability=o.ABILITY, edge=o.EDGE, character=o.CHARACTER)
@autocomplete(ability=o.any_score, character=o.anyone)
async def odds(
    interaction: Interaction, ability: str, edge: o.Edge | None = None, character: str | None = None
) -> None:
    await answer(interaction, queries.chances(character, ability, edge), odds_card, private=True)
