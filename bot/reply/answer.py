"""Play a move, draw its result, send it. Commands, clicks and forms all end here."""

import asyncio
import io
import logging
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import TypeVar

import discord

from bot.cards.core import refusals
from bot.cards.core.card import Card, File, Reply
from bot.formats.unreadable import Unreadable
from bot.play.core.caller import Caller, Cancellation, Cancelled
from bot.play.core.game import Game, Move
from bot.play.core.refusal import Refusal
from bot.reply.delivery import Delivery
from bot.reply.host import Interaction, caller_of
from bot.reply.redrawing import redraw_outdated, remember_shown
from bot.reply.retry import SEND_ERRORS, describe
from bot.store.faults import Unavailable
from bot.store.guild import Redelivered
from bot.store.shared_cards import SharedCard
from rules.forbidden import Forbidden

log = logging.getLogger(__name__)

T = TypeVar("T")

_SLOW_SECONDS = 0.03


async def answer(
    interaction: Interaction,
    move: Move[T],
    draw: Callable[[T], Reply],
    *,
    private: bool = False,
    opens_form: bool = False,
    typed: str = "",
    battle_id: int | None = None,
) -> None:
    """`private` is for the placeholder, if it comes to deferring; each card decides for itself.

    `opens_form` forbids deferring. `typed` is a form's text, handed back if the move fails.
    With `battle_id` it takes its turn with all of that battle's clicks, on whichever card.
    """
    traffic = interaction.client.traffic
    if traffic.has_seen(interaction.id):
        return
    cancellation = Cancellation()
    delivery = Delivery(interaction, private=private, on_lost=cancellation.request)
    clicked = None if opens_form or interaction.message is None else interaction.message.id
    card = SharedCard("battle", battle_id) if battle_id else clicked
    with traffic.tracking(interaction.id):
        if not opens_form:
            age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
            if seconds := traffic.time_to_answer(age):
                delivery.defer_after(seconds)
            else:
                # Only Discord can say that it is too late: the host's clock may be wrong.
                await delivery.defer()
                await traffic.give_way()
        try:
            async with traffic.lock_for(card) if card else nullcontext():
                await delivery.deliver(await _play(interaction, move, draw, typed, cancellation))
                await remember_shown(interaction, delivery)
            await redraw_outdated(interaction, delivery)
        except Redelivered:
            await delivery.stop_waiting()
        except Cancelled:
            log.warning("Interaction %s was not played, as it cannot be answered", interaction.id)
        except SEND_ERRORS as error:
            await _undelivered(interaction, delivery, error)


async def show(interaction: Interaction, reply: Reply) -> None:
    """An answer that asks nothing of the game."""

    async def nothing(_game: Game, _caller: Caller) -> None:
        pass

    await answer(interaction, nothing, lambda _: reply, opens_form=True)


async def _play(
    interaction: Interaction,
    move: Move[T],
    draw: Callable[[T], Reply],
    typed: str,
    cancellation: Cancellation,
) -> Reply:
    cancellation.check()
    traffic = interaction.client.traffic
    try:
        traffic.admit(interaction.user.id)
        caller = caller_of(interaction, cancellation)
        began = time.perf_counter()
        result = await move(interaction.client.game, caller)
        # One that was slow with no queue to blame has done much, and so has much to tell.
        if time.perf_counter() - began > _SLOW_SECONDS and not traffic.is_busy:
            return await asyncio.to_thread(draw, result)
        return draw(result)
    except (Redelivered, Cancelled):
        raise
    except (Refusal, Forbidden, Unreadable) as refused:
        card = refusals.refusal_card(refused)
    except Unavailable as error:
        log.warning("The database is unavailable: %s", error)
        card = refusals.unavailable_card()
    except Exception as error:  # noqa: BLE001 - whatever it is, the user gets an answer
        card = failure(interaction, error)
    return replace(card, file=File("your-text.txt", io.BytesIO(typed.encode()))) if typed else card


def failure(interaction: Interaction, error: BaseException) -> Card:
    reference = f"{interaction.id:x}"
    log.error("Failure, reference %s", reference, exc_info=error)
    return refusals.failure_card(reference)


async def _undelivered(interaction: Interaction, delivery: Delivery, error: Exception) -> None:
    """What was played stands, and /log has it."""
    if isinstance(error, discord.HTTPException) and error.status == 400:
        # Discord is there but rejects the card: that is our fault, and the user can be told.
        with suppress(*SEND_ERRORS):
            await delivery.deliver(failure(interaction, error))
    else:
        cause = describe(error)
        log.warning("The answer to interaction %s did not arrive: %s", interaction.id, cause)
