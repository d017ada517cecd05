"""/gm. It spans features, so it only passes each command on to one of them."""

import discord
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.cards.battle.battles import new_foes_reply
from bot.cards.calls.calls import call_card
from bot.cards.core.entries import discreet_reply, entry_card
from bot.cards.heroes.heroes import marked_card
from bot.cards.heroes.nightfall import nightfall_question_card
from bot.cogs import options
from bot.play.battle import foes
from bot.play.battle.roster import MOST_FIGHTERS
from bot.play.calls import calls
from bot.play.heroes import gm_overrides, nightfall
from bot.reply.answer import answer
from bot.reply.host import Interaction
from rules.beats import Adjustable, Mark

Pillar = Range[int, 3, 54]


class Gm(commands.GroupCog, name="gm", description="Run the game (GM only)"):
    @command(description="Ask players for a check; each answers with one click")
    @describe(
        ability=options.ABILITY,
        action="What they are up against, shown on the card",
        edge=options.EDGE,
        players="Mentions or heroes' names; everyone with a hero in play if left out",
    )
    @autocomplete(ability=options.scores(numbers=False))
    async def call(
        self,
        interaction: Interaction,
        ability: str,
        action: options.Action = "",
        edge: options.Edge | None = None,
        players: Range[str, 1, 2500] = "",
    ) -> None:
        await answer(interaction, calls.call(ability, action, edge, players), call_card)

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
            interaction, gm_overrides.adjust(character, what, amount), discreet_reply, private=True
        )

    @command(description="Make foes in one line; they join this channel's battle")
    @describe(
        name="What to call them; several are numbered",
        body="Body, which is also hit points: 9 is ordinary, 18 mighty, 54 the most",
        mind="Mind; 9 if left out",
        spirit="Spirit; 9 if left out",
        pathos="Pathos, for the contest; Stamina + Animism if left out",
        count="How many; 1 if left out",
    )
    async def foe(
        self,
        interaction: Interaction,
        name: options.Name,
        body: Pillar,
        mind: Pillar = foes.ORDINARY_PILLAR,
        spirit: Pillar = foes.ORDINARY_PILLAR,
        pathos: Range[int, 0, 99] | None = None,
        count: Range[int, 1, MOST_FIGHTERS] = 1,
    ) -> None:
        move = foes.make(name, body, mind, spirit, pathos, count)
        await answer(interaction, move, new_foes_reply, private=True)

    @command(description="Mark a character dead, alive, retired, cured, barbarian or civilised")
    @describe(
        character="Whom to mark", state="Alive also brings back the retired; cured ends a berserker"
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
        await answer(interaction, nightfall.begin(), nightfall_question_card, private=True)
