"""Redrawing a shared card from elsewhere: a private menu, a typed command, an undo.

Discord may not allow it, and then play goes on without.
"""

import logging
from contextlib import suppress
from typing import Any

from bot.cards.battle.battles import battle_card
from bot.cards.calls.calls import call_card
from bot.cards.core.card import Card
from bot.cards.rolls.rolls import shared_roll_card, stub_card
from bot.play.battle import battles
from bot.play.calls import calls
from bot.play.core import shared_cards
from bot.play.core.refusal import Refusal
from bot.play.rolls import secrets
from bot.play.rolls.actions import Action
from bot.reply import render
from bot.reply.delivery import Delivery
from bot.reply.host import Interaction, caller_of
from bot.reply.retry import SEND_ERRORS
from bot.store.database import Unavailable
from bot.store.shared_cards import Posted, SharedCard

log = logging.getLogger(__name__)


async def remember_shown(interaction: Interaction, delivery: Delivery) -> None:
    game = interaction.client.game
    for shared, message_id in delivery.shown.items():
        caller = caller_of(interaction)
        with suppress(Unavailable):
            posted = await shared_cards.find(shared)(game, caller)
            if posted is None or posted.message_id != message_id:
                await shared_cards.remember(game, caller, shared, message_id)


async def redraw_outdated(interaction: Interaction, delivery: Delivery) -> None:
    host = interaction.client
    for shared in delivery.outdated - delivery.shown.keys():
        with suppress(Unavailable):
            if posted := await shared_cards.find(shared)(host.game, caller_of(interaction)):
                # Read in the card's turn, so that no later state is drawn over with this one.
                async with host.traffic.lock_for(posted.message_id):
                    await _edit(interaction, posted, await _changes(interaction, delivery, shared))


async def _changes(
    interaction: Interaction, delivery: Delivery, shared: SharedCard
) -> dict[str, Any]:
    try:
        return render.changes(delivery.named(await _as_it_stands(interaction, shared)))
    except Refusal:
        return {"content": "This has been undone.", "view": None}


async def _as_it_stands(interaction: Interaction, shared: SharedCard) -> Card:
    game, caller = interaction.client.game, caller_of(interaction)
    if shared.kind == "battle":
        return battle_card(await battles.look(shared.id)(game, caller))
    if shared.kind == "call":
        return call_card(await calls.look(shared.id)(game, caller))
    roll = await secrets.look(shared.id)(game, caller)
    view = roll.view if isinstance(roll, Action) else roll
    if view.hidden:
        return stub_card(view)
    if shared.kind == "roll" and isinstance(roll, Action):
        return shared_roll_card(roll)
    return Card(content="Revealed.")


async def _edit(interaction: Interaction, posted: Posted, changes: dict[str, Any]) -> None:
    """With an interaction's token if one is fresh, or else as the bot user."""
    host = interaction.client
    message = host.get_partial_messageable(posted.channel_id).get_partial_message(posted.message_id)
    for edit in filter(None, (host.tokens.editor(posted.message_id), message.edit)):
        with suppress(*SEND_ERRORS):
            await edit(**changes)
            return
    log.debug("Message %s could not be redrawn", posted.message_id)
