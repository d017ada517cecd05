"""/versus, and the controls of a match."""

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.cards.core.card import Card
from bot.cards.matches.matches import (
    ConcedeButton,
    MatchAbsentMenu,
    MatchBurnButton,
    MatchOverreachButton,
    MatchRollButton,
    RollItOutButton,
    SideMenu,
    challenge_card,
    failures_reply,
    match_card,
    match_reply,
)
from bot.cogs import options
from bot.play.core.game import Move, drawn
from bot.play.matches import matches
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.publisher import redraws
from bot.reply.router import control, picked, picked_ids
from rules.matches import MatchForm


class Matches(commands.Cog):
    @command(description="Take on a rival in a parley, a chase, a bout or another match")
    @describe(
        form="The kind of match. A test is one exchange, on a score that you name",
        against="The rival: a foe, or another hero",
        ability="Your score; the form's own if left out",
        their_ability="The rival's score; the same as yours if left out",
        goal="The lead that wins, from 1 to 30; the form's own if left out",
        stakes="What it is for, in your words, shown on the card",
    )
    @autocomplete(
        against=options.anyone,
        ability=options.any_score,
        their_ability=options.scores(numbers=False),
    )
    @options.with_character
    async def versus(
        self,
        interaction: Interaction,
        form: MatchForm,
        against: str,
        ability: str | None = None,
        their_ability: str | None = None,
        goal: int | None = None,
        stakes: options.Action = "",
        character: str | None = None,
    ) -> None:
        move = matches.challenge(
            form,
            against,
            ability=ability,
            their_ability=their_ability,
            goal=goal,
            stakes=stakes,
            who=character,
        )
        await answer(interaction, move, challenge_card)

    @redraws("match")
    def redraw(self, number: int) -> Move[Card]:
        return drawn(matches.load(number), match_card)

    @control(MatchRollButton)
    async def roll(self, interaction: Interaction, button: MatchRollButton) -> None:
        await answer(
            interaction,
            matches.roll(button.number, button.exchange, prayer=button.prayer),
            match_reply,
        )

    @control(RollItOutButton)
    async def roll_it_out(self, interaction: Interaction, button: RollItOutButton) -> None:
        await answer(interaction, matches.roll_it_out(button.number), match_reply)

    @control(MatchAbsentMenu)
    async def roll_for_absent(self, interaction: Interaction, menu: MatchAbsentMenu) -> None:
        await answer(
            interaction,
            matches.roll_for(menu.number, menu.exchange, picked_ids(interaction)),
            match_reply,
        )

    @control(MatchBurnButton)
    async def burn(self, interaction: Interaction, button: MatchBurnButton) -> None:
        await answer(interaction, matches.burn(button.number, button.as_of), match_reply)

    @control(ConcedeButton)
    async def concede(self, interaction: Interaction, button: ConcedeButton) -> None:
        await answer(interaction, matches.concede(button.number), match_reply)

    @control(SideMenu)
    async def move_for(self, interaction: Interaction, menu: SideMenu) -> None:
        who = int(picked(interaction))
        if menu.move == "burn":
            move = matches.burn(menu.number, menu.as_of, who)
        else:
            move = matches.concede(menu.number, who)
        await answer(interaction, move, match_reply)

    @control(MatchOverreachButton)
    async def list_failures(self, interaction: Interaction, button: MatchOverreachButton) -> None:
        await answer(interaction, matches.load_for_gm(button.number), failures_reply)
