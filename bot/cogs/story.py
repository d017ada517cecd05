"""/session, /recap and /chronicle."""

import asyncio

from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.cards.core.card import Card, Redraw
from bot.cards.story.fallen import FallenPage, fallen_card
from bot.cards.story.recap import (
    RecapPage,
    ShareButton,
    recap_card,
    session_card,
    share_reply,
    shared_recap_card,
)
from bot.cogs import options
from bot.play.core.caller import Caller
from bot.play.core.game import Game
from bot.play.story import chronicle, recap, sessions
from bot.play.story.fallen import the_fallen
from bot.play.story.sessions import Span
from bot.reply.answer import answer
from bot.reply.host import Interaction, upload_limit
from bot.reply.router import control


class Session(commands.GroupCog, name="session", description="Mark a session of play (GM only)"):
    @command(description="Begin a session, which is a chapter of the chronicle")
    @describe(title="What to call it, such as: The river crossing")
    async def start(
        self, interaction: Interaction, title: Range[str, 1, sessions.TITLE_LIMIT] = ""
    ) -> None:
        await answer(interaction, sessions.start_session(title), session_card)

    @command(description="End the session, and post its recap")
    async def end(self, interaction: Interaction) -> None:
        await answer(interaction, recap.end_session(), shared_recap_card)


class Story(commands.Cog):
    @command(
        name="recap", description="Catch up on one screen: what mattered, and what waits on you"
    )
    @describe(session="Its number; if left out, the latest that has any story")
    @autocomplete(session=options.session_numbers)
    async def recap_(
        self, interaction: Interaction, session: options.Session | None = None
    ) -> None:
        await answer(interaction, recap.recap(session), recap_card, private=True)

    @command(name="chronicle", description="Download the whole story as a page to keep and print")
    async def chronicle_(self, interaction: Interaction) -> None:
        name_of = interaction.client.nicknames.in_guild(interaction.guild_id)
        server = ""
        if interaction.guild:
            server = interaction.guild.name

        def write(story: chronicle.Chronicle) -> Card:
            from bot.cards.story.chronicle import chronicle_card  # on first use, to save memory

            return chronicle_card(story, server, upload_limit(interaction), name_of)

        async def read_and_write(game: Game, caller: Caller) -> Card:
            return await asyncio.to_thread(write, await chronicle.chronicle()(game, caller))

        await answer(interaction, read_and_write, lambda card: card, private=True)

    @control(RecapPage)
    async def turn_recap(self, interaction: Interaction, button: RecapPage) -> None:
        await answer(
            interaction, recap.turn_to(button.number), lambda told: Redraw(recap_card(told))
        )

    @control(ShareButton)
    async def share(self, interaction: Interaction, button: ShareButton) -> None:
        await answer(interaction, recap.share(Span(button.first, button.last)), share_reply)

    @control(FallenPage)
    async def turn_page(self, interaction: Interaction, button: FallenPage) -> None:
        await answer(interaction, the_fallen(button.page), lambda dead: Redraw(fallen_card(dead)))
