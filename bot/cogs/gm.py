"""/gm. It spans features, so it only passes each command on to one of them."""

import discord
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.cards.battle.moves import new_foes_reply
from bot.cards.calls.calls import call_card
from bot.cards.core.entries import entry_card, private_first_reply
from bot.cards.heroes.berserk import night_card
from bot.cards.heroes.heroes import marked_card
from bot.cards.pace.screen import screen_card
from bot.cards.rolls.rolls import roll_card
from bot.cogs import options
from bot.formats.gear import GEAR_NAME_LIMIT
from bot.formats.text import STORY_NOTE_LIMIT
from bot.play.battle import foes, wounds
from bot.play.calls import calls
from bot.play.heroes import gm_overrides, nightfall
from bot.play.pace import screen
from bot.play.story import sessions
from bot.reply.answer import answer
from bot.reply.host import Interaction
from rules.battle.fight import MOST_FIGHTERS
from rules.beats import Adjustable, Mark
from rules.gear import MOST_POINTS

Pillar = Range[int, 3, 54]


class Gm(commands.GroupCog, name="gm", description="Run the game (GM only)"):
    @command(description="Ask players for a check; each answers with one click")
    @describe(
        ability=options.ABILITY,
        action="What they are up against, shown on the card",
        edge=options.EDGE,
        players=options.PLAYERS,
        skill="A skill that gives an advantage to those who have it",
    )
    @autocomplete(ability=options.scores(numbers=False), skill=options.party_skills)
    async def call(
        self,
        interaction: Interaction,
        ability: str,
        action: options.Action = "",
        edge: options.Edge | None = None,
        players: options.Players = "",
        skill: Range[str, 1, GEAR_NAME_LIMIT] = "",
    ) -> None:
        await answer(interaction, calls.call(ability, action, edge, players, skill), call_card)

    @command(
        name="screen",
        description="Run the game by buttons, and see what is open and how the party is",
    )
    async def screen_(self, interaction: Interaction) -> None:
        await answer(interaction, screen.screen(), screen_card, private=True)

    @command(description="Give or take blessings, curses, deeds, Pathos, a mania or madness")
    @describe(
        character="Whose sheet to adjust",
        what="What to give or take (saved means saved advantages)",
        amount="How much: 2 gives two, -2 takes two",
    )
    @autocomplete(character=options.controlled)
    async def adjust(
        self,
        interaction: Interaction,
        character: str,
        what: Adjustable,
        amount: Range[int, -9999, 9999],
    ) -> None:
        await answer(
            interaction,
            gm_overrides.adjust(character, what, amount),
            private_first_reply,
            private=True,
        )

    @command(description="Make foes in private; they join this channel's battle, or wait unseen")
    @describe(
        name="What to call them. Pick an earlier or stock foe to borrow its numbers",
        body="Body, which is also hit points: 9 is ordinary, 18 mighty, 54 the most",
        mind="Mind; 9 if left out",
        spirit="Spirit; 9 if left out",
        pathos="Pathos, for the contest; Stamina + Animism if left out",
        count="How many; 1 if left out",
        weapon="What its weapon adds to damage; 2 if left out",
        armour="What its armour takes off damage; 0 if left out",
        skilled="Whether it re-rolls a miss",
        ally="Whether it fights on the heroes' side",
    )
    @autocomplete(name=options.foe_kinds)
    async def foe(
        self,
        interaction: Interaction,
        name: Range[str, 1, 100],
        body: Pillar | None = None,
        mind: Pillar | None = None,
        spirit: Pillar | None = None,
        pathos: Range[int, 0, 99] | None = None,
        count: Range[int, 1, MOST_FIGHTERS] = 1,
        weapon: Range[int, 0, MOST_POINTS] | None = None,
        armour: Range[int, 0, MOST_POINTS] | None = None,
        skilled: bool | None = None,
        ally: bool = False,
    ) -> None:
        numbers = foes.FoeNumbers(body, mind, spirit, pathos, weapon, armour, skilled)
        move = foes.make(name, numbers, count, ally=ally)
        await answer(interaction, move, new_foes_reply, private=True)

    @command(description="Heal the party")
    @describe(amount="How many wounds to take from each; all if left out", players=options.PLAYERS)
    async def rest(
        self,
        interaction: Interaction,
        amount: Range[int, 1, wounds.MOST_WOUNDS] | None = None,
        players: options.Players = "",
    ) -> None:
        await answer(interaction, wounds.rest(amount, players), entry_card)

    @command(description="Award a deed, by name, to each hero")
    @describe(text="What was done, such as: held the ford", players=options.PLAYERS)
    async def deed(
        self, interaction: Interaction, text: options.Action, players: options.Players = ""
    ) -> None:
        await answer(interaction, gm_overrides.award_deed(text, players), entry_card)

    @command(description="Write a line of the story, for /recap and /chronicle")
    @describe(
        text="What happened, in your words; every player can read it, unless it is secret",
        secret="Keep it for GMs alone, on /gm screen, until one reveals it",  # noqa: S106
    )
    async def note(
        self,
        interaction: Interaction,
        text: Range[str, 1, STORY_NOTE_LIMIT],
        secret: bool = False,
    ) -> None:
        draw = roll_card if secret else entry_card
        await answer(interaction, sessions.note(text, secret=secret), draw, private=secret)

    @command(
        description="Mark a character dead, alive, retired, cured, barbarian, an ally or the like"
    )
    @describe(
        character="Whom to mark",
        state="Alive also brings back the retired; cured ends a berserker; ally is for a foe",
    )
    @autocomplete(character=options.controlled)
    async def mark(self, interaction: Interaction, character: str, state: Mark) -> None:
        await answer(interaction, gm_overrides.mark(character, state), marked_card)

    @command(description="Hand a hero over to another player")
    @describe(character="The hero to hand over", player="Who plays them from now on")
    @autocomplete(character=options.names("heroes"))
    async def assign(
        self, interaction: Interaction, character: str, player: discord.Member
    ) -> None:
        interaction.client.nicknames.note(player)
        await answer(
            interaction, gm_overrides.assign(character, player.id, is_bot=player.bot), entry_card
        )

    @command(description="Nightfall for all who are raging or doomed; asks first")
    async def night(self, interaction: Interaction) -> None:
        await answer(interaction, nightfall.begin(), night_card, private=True)
