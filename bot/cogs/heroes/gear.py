"""/gear."""

from collections.abc import Callable
from typing import Literal

from discord.app_commands import Choice, Range, autocomplete, command, describe
from discord.ext import commands

from bot.cards.core.card import Option
from bot.cards.heroes.gear import (
    armour_suggestions,
    drop_suggestions,
    gear_card,
    gift_suggestions,
    item_suggestions,
    skill_suggestions,
    weapon_suggestions,
)
from bot.cogs import options
from bot.play.core import suggestions
from bot.play.heroes import gear
from bot.reply.answer import answer
from bot.reply.host import Interaction
from rules.character import Character
from rules.gear import MOST_OF_A_KIND, MOST_POINTS
from rules.names import fold

# Longer than a name, since some clients send a suggestion's whole label.
GearName = Range[str, 1, 100]
Points = Range[int, 0, MOST_POINTS]


def _suggest(offered: Callable[[Character | None], list[Option]]) -> options.Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        who = interaction.namespace.character or None
        character = await options.look(interaction, suggestions.visible_character(who))
        found = [each for each in offered(character) if fold(typed) in fold(each.value)]
        return options.suggest(interaction, ((each.label, each.value) for each in found))

    return complete


class Gear(commands.GroupCog, name="gear", description="Weapons, armour, skills and items"):
    """Each defers in private, since anyone can read the options of a public answer about a foe."""

    @command(description="Take a weapon in hand, adding it if it is new")
    @describe(
        name="One that you carry, one from the list, or a name of your own",
        damage="What it adds to a blow, 0 to 9; the house value if left out",
        skill="Skilled re-rolls a miss, unskilled a hit; a hero is skilled if left out",
    )
    @autocomplete(name=_suggest(weapon_suggestions))
    @options.with_character
    async def weapon(
        self,
        interaction: Interaction,
        name: GearName,
        damage: Points | None = None,
        skill: Literal["skilled", "unskilled", "neither"] | None = None,
        character: str | None = None,
    ) -> None:
        move = gear.weapon(character, name, damage, skill)
        await answer(interaction, move, gear_card, private=True)

    @command(description="Put on armour, in place of any that is worn")
    @describe(
        name="One from the list, or a name of your own; shield and helmet included",
        protection="What it takes off a blow, 0 to 9; the house value if left out",
    )
    @autocomplete(name=_suggest(armour_suggestions))
    @options.with_character
    async def armour(
        self,
        interaction: Interaction,
        name: GearName,
        protection: Points | None = None,
        character: str | None = None,
    ) -> None:
        await answer(interaction, gear.armour(character, name, protection), gear_card, private=True)

    @command(description="Add a skill, which gives advantage on a check that names it")
    @describe(name="Any skill that the table agrees to")
    @autocomplete(name=_suggest(skill_suggestions))
    @options.with_character
    async def skill(
        self, interaction: Interaction, name: GearName, character: str | None = None
    ) -> None:
        await answer(interaction, gear.skill(character, name), gear_card, private=True)

    @command(description="Take a weapon, armour, a skill or an item off the sheet")
    @describe(name="What to drop")
    @autocomplete(name=_suggest(drop_suggestions))
    @options.with_character
    async def drop(
        self, interaction: Interaction, name: GearName, character: str | None = None
    ) -> None:
        await answer(interaction, gear.drop(character, name), gear_card, private=True)

    @command(description="Add to the count of an item, such as rope or drachmas, or take from it")
    @describe(
        name="What it is called", count="How many: 12 adds twelve, -3 takes three; 1 if left out"
    )
    @autocomplete(name=_suggest(item_suggestions))
    @options.with_character
    async def item(
        self,
        interaction: Interaction,
        name: GearName,
        count: Range[int, -MOST_OF_A_KIND, MOST_OF_A_KIND] | None = None,
        character: str | None = None,
    ) -> None:
        await answer(interaction, gear.item(character, name, count), gear_card, private=True)

    @command(description="Hand an item, a weapon or armour to another character")
    @describe(name="What to give", to="Who is given it", count="How many; 1 if left out")
    @autocomplete(name=_suggest(gift_suggestions), to=options.names("takers"))
    @options.with_character
    async def give(
        self,
        interaction: Interaction,
        name: GearName,
        to: str,
        count: Range[int, 1, MOST_OF_A_KIND] | None = None,
        character: str | None = None,
    ) -> None:
        await answer(interaction, gear.give(character, name, to, count), gear_card, private=True)
