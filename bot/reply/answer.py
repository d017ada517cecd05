"""Play a move, draw its result, send it. Commands, clicks and forms all end here."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import replace
from http import HTTPStatus
from typing import TypeVar

import discord

from bot.cards.core import refusals
from bot.cards.core.card import Card, Redraw, ReplaceControls, Reply, text_file
from bot.cards.core.control_id import parse_control_id
from bot.cards.core.questions import ConfirmButton, question_card
from bot.formats.unreadable import Unreadable
from bot.play.core.caller import Cancellation, Cancelled
from bot.play.core.confirming import Asked
from bot.play.core.game import Move, just
from bot.play.core.refusal import Refusal
from bot.reply.delivery import Delivery
from bot.reply.host import Interaction, caller_of
from bot.reply.private_threads import ask_to_be_let_in
from bot.reply.publisher import with_aftermath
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
    is_slow: bool = False,
) -> None:
    """Play a move, and answer the interaction with what `draw` makes of its result.

    `private` is for the placeholder, if it comes to deferring; each card decides for itself.
    `opens_form` forbids deferring. `typed` is a form's text, handed back if the move fails.
    `is_slow` gives a click the placeholder too, where it would otherwise wait in silence.
    """
    traffic = interaction.client.traffic
    if traffic.has_seen(interaction.id):
        return
    cancellation = Cancellation()
    delivery = Delivery(interaction, private=private, is_slow=is_slow, on_lost=cancellation.request)
    publisher, sent = interaction.client.publisher, delivery.sent
    if isinstance(member := interaction.user, discord.Member):
        interaction.client.nicknames.note(member)
    with traffic.tracking(interaction.id):
        turn: AbstractAsyncContextManager[asyncio.Event | None] = nullcontext()
        if not opens_form:
            await _plan_to_defer(interaction, delivery)
            if card := _card_played_from(interaction):
                turn = traffic.turn_at(card)
        try:
            async with turn as overran:
                reply = await _play(interaction, move, draw, typed, cancellation)
                await _deliver(interaction, delivery, reply)
                await publisher.take_over(sent)
            if overran and overran.is_set():  # it may have drawn over a later move's card
                sent.doubt_what_was_shown()
            await publisher.redraw_outdated(sent, delivery.deliver)
            await ask_to_be_let_in(interaction, delivery)
        except Redelivered:
            await delivery.stop_waiting()
        except Cancelled:
            log.warning("Interaction %s was not played, as it cannot be answered", interaction.id)
        except SEND_ERRORS as error:
            log.warning("A card could not be posted afresh: %s", describe(error))


async def show(interaction: Interaction, reply: Reply) -> None:
    """An answer that asks nothing of the game."""
    await answer(interaction, just(reply), lambda same: same, opens_form=True)


async def _plan_to_defer(interaction: Interaction, delivery: Delivery) -> None:
    """Acknowledge it now if its answer may be refused or late, and else if the move takes long."""
    traffic = interaction.client.traffic
    if _is_shut(interaction.channel):
        await delivery.defer()  # if Discord refuses this, nothing is played
        return
    age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
    if seconds := traffic.time_to_answer(age):
        delivery.defer_after(seconds)
    else:
        # Only Discord can say that it is too late: the host's clock may be wrong.
        await delivery.defer()
        await traffic.give_way()


def _is_shut(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.locked and channel.archived


def _card_played_from(interaction: Interaction) -> SharedCard | int | None:
    """All of a battle's clicks take turns, on whichever card. Others do so by their message."""
    referent = interaction.extras.get("referent")
    if referent and referent.kind == "battle":
        return SharedCard("battle", referent.id)
    if not interaction.message:
        return None
    return interaction.message.id


async def _play(
    interaction: Interaction,
    move: Move[T],
    draw: Callable[[T], Reply],
    typed: str,
    cancellation: Cancellation,
) -> Reply:
    """The cards of a move's result, or of the question, refusal or failure that stopped it."""
    cancellation.check()
    traffic = interaction.client.traffic
    try:
        traffic.admit(interaction.user.id)
        caller = caller_of(interaction, cancellation)
        began = time.perf_counter()
        result = await move(interaction.client.game, caller)
        # Slow moves usually return large results, so draw them off the event loop.
        if time.perf_counter() - began > _SLOW_SECONDS and not traffic.is_busy:
            return with_aftermath(await asyncio.to_thread(draw, result), caller)
        return with_aftermath(draw(result), caller)
    except (Redelivered, Cancelled):
        raise
    except Asked as asked:
        return _question(interaction, question_card(asked.question, asked.draft_id))
    except (Refusal, Forbidden, Unreadable) as refused:
        card = refusals.refusal_card(refused)
    except Unavailable as error:
        log.warning("The database is unavailable: %s", error)
        card = refusals.unavailable_card()
    except Exception as error:  # noqa: BLE001 - whatever it is, the user gets an answer
        card = failure(interaction, error)
    if typed:
        card = replace(card, file=text_file("your-text.txt", typed))
    return card


def failure(interaction: Interaction, error: BaseException) -> Card:
    """Log an unexpected error, and make the card that gives its reference."""
    reference = f"{interaction.id:x}"
    log.error("Failure, reference %s", reference, exc_info=error)
    return refusals.failure_card(reference)


def _question(interaction: Interaction, card: Card) -> Reply:
    """A question takes the place of one that was clicked, and otherwise has a card of its own."""
    # discord.py leaves the attribute unset if Discord left the key out.
    rows = getattr(interaction.message, "components", ())
    ids = (part.custom_id or "" for row in rows for part in getattr(row, "children", ()))
    if any(isinstance(parse_control_id(each), ConfirmButton) for each in ids):
        return Redraw(card)
    if "values" in (interaction.data or ()):
        # A menu that is not redrawn may not fire again for the same pick.
        return [ReplaceControls(None), card]
    return card


async def _deliver(interaction: Interaction, delivery: Delivery, reply: Reply) -> None:
    """Send a reply. If it does not arrive, what was played stands, and /log has it."""
    try:
        await delivery.deliver(reply)
    except SEND_ERRORS as error:
        status = None
        if isinstance(error, discord.HTTPException):
            status = error.status
        if status not in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
            cause = describe(error)
            log.warning("The answer to interaction %s did not arrive: %s", interaction.id, cause)
            return
        # Discord is there, and rejects only this card, so the user can be told.
        card = refusals.TOO_LARGE
        if status == HTTPStatus.BAD_REQUEST:
            card = failure(interaction, error)
        with suppress(*SEND_ERRORS):
            await delivery.deliver(card)
