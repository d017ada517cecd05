"""/gear, and the menus of gear under a new hero's card."""

from collections.abc import Callable
from typing import Literal

from discord.app_commands import Choice, Range, autocomplete, command, describe
from discord.ext import commands

from bot.cards.core.card import Option
from bot.cards.heroes.gear import (
    armour_suggestions,
    drop_suggestions,
    gear_card,
    gear_pick_reply,
    skill_suggestions,
    weapon_suggestions,
)
from bot.cards.heroes.menus import ArmourMenu, WeaponMenu
from bot.cogs import options
from bot.formats.text import fold
from bot.play.core import suggestions
from bot.play.heroes import gear
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picked
from rules.character import Character
from rules.gear import MOST_POINTS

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


class Gear(commands.GroupCog, name="gear", description="Weapons, armour and skills"):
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

    @command(description="Take a weapon, armour or a skill off the sheet")
    @describe(name="What to drop")
    @autocomplete(name=_suggest(drop_suggestions))
    @options.with_character
    async def drop(
        self, interaction: Interaction, name: GearName, character: str | None = None
    ) -> None:
        await answer(interaction, gear.drop(character, name), gear_card, private=True)

    @control(WeaponMenu)
    async def pick_weapon(self, interaction: Interaction, menu: WeaponMenu) -> None:
        await answer(interaction, gear.weapon(menu.who, picked(interaction)), gear_pick_reply)

    @control(ArmourMenu)
    async def pick_armour(self, interaction: Interaction, menu: ArmourMenu) -> None:
        await answer(interaction, gear.armour(menu.who, picked(interaction)), gear_pick_reply)
