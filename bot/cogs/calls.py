"""The controls of a call. /gm call posts it."""

from functools import partial

from discord.ext import commands

from bot.cards.calls.calls import (
    AbsentMenu,
    BurnForMenu,
    CallBurnButton,
    CallOverreachButton,
    CallPrayButton,
    CallRollButton,
    FailureMenu,
    call_burn_reply,
    call_card,
    failures_card,
    redraw_call,
)
from bot.cards.core.card import Card, Redraw
from bot.cards.rolls.overreach import overreach_offer_card
from bot.cards.rolls.rolls import burn_reply
from bot.play.calls import calls
from bot.play.core.game import Move, drawn
from bot.play.rolls import burning, overreach
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.publisher import redraws
from bot.reply.router import control, on_private_card, picked, picked_ids


class Calls(commands.Cog):
    @redraws("call")
    def redraw(self, number: int) -> Move[Card]:
        return drawn(calls.load(number), call_card)

    @control(CallRollButton)
    async def roll(self, interaction: Interaction, button: CallRollButton) -> None:
        await answer(interaction, calls.roll(button.number, button.as_of), redraw_call)

    @control(CallPrayButton)
    async def pray(self, interaction: Interaction, button: CallPrayButton) -> None:
        await answer(interaction, calls.roll(button.number, button.as_of, prayer=True), redraw_call)

    @control(AbsentMenu)
    async def roll_for_absent(self, interaction: Interaction, menu: AbsentMenu) -> None:
        await answer(
            interaction, calls.answer_for_absent(menu.number, picked_ids(interaction)), redraw_call
        )

    @control(CallBurnButton)
    async def burn(self, interaction: Interaction, button: CallBurnButton) -> None:
        await answer(interaction, calls.burn(button.number, button.as_of), call_burn_reply)

    @control(BurnForMenu)
    async def burn_for(self, interaction: Interaction, _menu: BurnForMenu) -> None:
        draw = partial(burn_reply, on_private_card=on_private_card(interaction))
        await answer(interaction, burning.burn(int(picked(interaction))), draw)

    @control(CallOverreachButton)
    async def list_failures(self, interaction: Interaction, button: CallOverreachButton) -> None:
        await answer(
            interaction,
            calls.load_for_gm(button.number),
            lambda call: [redraw_call(call), failures_card(call.answers)],
        )

    @control(FailureMenu)
    async def offer_overreach(self, interaction: Interaction, _menu: FailureMenu) -> None:
        await answer(
            interaction,
            overreach.offer(int(picked(interaction))),
            lambda offer: Redraw(overreach_offer_card(offer)),
        )
