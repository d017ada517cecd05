"""Go on, and the controls of the GM's screen. /gm screen and /hero away are with their groups."""

from discord.ext import commands

from bot.cards.battle.ending import battle_end_reply
from bot.cards.core.card import ReplaceControls
from bot.cards.core.deadlines import GoOnButton
from bot.cards.episodes.party import stop_card
from bot.cards.episodes.scenes import episode_reply
from bot.cards.pace.deadlines import time_is_up_reply
from bot.cards.pace.screen import CloseMenu, NoteMenu, closed_reply
from bot.cards.rolls.rolls import roll_card
from bot.play.battle import ending
from bot.play.episodes import pressing_on
from bot.play.pace import deadlines, screen
from bot.play.rolls import secrets
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picked
from bot.store.shared_cards import SharedCard


class Pace(commands.Cog):
    @control(GoOnButton)
    async def go_on(self, interaction: Interaction, button: GoOnButton) -> None:
        if button.kind == "episode":
            await answer(interaction, pressing_on.end_the_round(button.number), episode_reply)
        else:
            await answer(interaction, deadlines.go_on(button.card), time_is_up_reply)

    @control(CloseMenu)
    async def close(self, interaction: Interaction, _menu: CloseMenu) -> None:
        kind, _, subject = picked(interaction).partition(":")
        if kind == "battle":
            await answer(interaction, ending.end(int(subject)), battle_end_reply, private=True)
        elif kind == "episode":
            await answer(interaction, screen.ask_to_stop(int(subject)), stop_card)
        else:
            card = SharedCard("call" if kind == "call" else "match", int(subject))
            await answer(interaction, screen.close(card), closed_reply)

    @control(NoteMenu)
    async def read_note(self, interaction: Interaction, _menu: NoteMenu) -> None:
        await answer(
            interaction,
            secrets.peek(int(picked(interaction))),
            lambda note: [ReplaceControls(None), roll_card(note, private=True)],
        )
