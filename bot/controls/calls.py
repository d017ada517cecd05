"""The controls of a call."""

from bot.cards.calls.calls import (
    answer_confirmed_reply,
    answer_reply,
    burn_reply,
    call_card,
    failures_card,
    redraw_call,
)
from bot.play.calls import calls
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picks


@control("call.roll")
async def roll(interaction: Interaction, number: int, seen: int) -> None:
    await answer(interaction, calls.roll(number, seen), answer_reply)


@control("call.pray")
async def pray(interaction: Interaction, number: int, seen: int) -> None:
    await answer(interaction, calls.roll(number, seen, prayer=True), answer_reply)


@control("call.confirm")
async def confirm_answer(interaction: Interaction, draft_id: int, stamp: str) -> None:
    await answer(interaction, calls.confirm_answer(draft_id, stamp), answer_confirmed_reply)


@control("call.burn")
async def burn(interaction: Interaction, number: int, seen: int) -> None:
    await answer(interaction, calls.burn(number, seen), burn_reply)


@control("call.absent")
async def roll_for_absent(interaction: Interaction, number: int, _part: int) -> None:
    absent = [int(who) for who in picks(interaction)]
    await answer(interaction, calls.answer_for_absent(number, absent), answer_reply)


@control("call.overreach")
async def overreach(interaction: Interaction, number: int) -> None:
    await answer(
        interaction, calls.for_the_gm(number), lambda c: [redraw_call(c), failures_card(c)]
    )


@control("call.peek")
async def peek(interaction: Interaction, number: int) -> None:
    move = calls.for_the_gm(number)
    await answer(interaction, move, lambda call: [redraw_call(call), call_card(call, gm=True)])
