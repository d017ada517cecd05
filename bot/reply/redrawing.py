"""Redrawing a shared card from elsewhere: a private menu, a typed command, an undo.

Discord may not allow it, and then play goes on without.
"""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.cards.battle.battles import battle_card
from bot.cards.calls.calls import call_card
from bot.cards.core.card import Card
from bot.cards.matches.matches import match_card
from bot.cards.rolls.rolls import shared_roll_card, stub_card
from bot.play.battle import battles
from bot.play.calls import calls
from bot.play.core import shared_cards
from bot.play.core.refusal import Refusal
from bot.play.matches import matches
from bot.play.rolls import secrets
from bot.play.rolls.actions import Action
from bot.reply import render
from bot.reply.delivery import Delivery
from bot.reply.host import Interaction, caller_of
from bot.reply.retry import SEND_ERRORS
from bot.store.faults import Unavailable
from bot.store.shared_cards import Posted, SharedCard

log = logging.getLogger(__name__)


async def remember_shown(interaction: Interaction, delivery: Delivery) -> None:
    game, last_looks = interaction.client.game, dict(delivery.superseded)
    for shared, message_id in delivery.shown.items():
        caller = caller_of(interaction)
        with suppress(Unavailable):
            posted = await shared_cards.find(shared)(game, caller)
            if posted is None or posted.message_id != message_id:
                await shared_cards.remember(
                    game, caller, shared, Posted(caller.channel_id, message_id)
                )
            clicked = interaction.message.id if interaction.message else None
            if posted and shared in last_looks and posted.message_id not in (message_id, clicked):
                last = last_looks[shared]
                await _edit(interaction, posted, render.changes(delivery.named(last)))
                if last.shows:
                    await shared_cards.remember(game, caller, last.shows, posted)


async def redraw_outdated(interaction: Interaction, delivery: Delivery) -> None:
    for shared in delivery.outdated - delivery.shown.keys():
        with suppress(Unavailable):
            async with interaction.client.traffic.lock_for(shared):
                if not await _redraw(interaction, delivery, shared) and delivery.reposts:
                    card = await _load_card(interaction, shared)
                    await delivery.deliver(replace(card, pings=()))
                    await remember_shown(interaction, delivery)


async def _redraw(interaction: Interaction, delivery: Delivery, shared: SharedCard) -> bool:
    bot = interaction.client
    posted = await shared_cards.find(shared)(bot.game, caller_of(interaction))
    if posted is None:
        return False
    # Read in the card's turn, so that no later state is drawn over with this one.
    async with bot.traffic.lock_for(posted.message_id):
        try:
            changes = render.changes(delivery.named(await _load_card(interaction, shared)))
        except Refusal:
            changes = {"content": "This has been undone.", "view": None}
        return await _edit(interaction, posted, changes)


async def _load_card(interaction: Interaction, shared: SharedCard) -> Card:
    game, caller = interaction.client.game, caller_of(interaction)
    if shared.kind == "battle":
        return battle_card(await battles.load(shared.id)(game, caller))
    if shared.kind == "round":
        return Card(content="An undo has reopened this round: see the latest board.")
    if shared.kind == "call":
        return call_card(await calls.load(shared.id)(game, caller))
    if shared.kind == "match":
        return match_card(await matches.load(shared.id)(game, caller))
    roll = await secrets.load(shared.id)(game, caller)
    view = roll.view if isinstance(roll, Action) else roll
    if view.hidden:
        return stub_card(view)
    if shared.kind == "roll" and isinstance(roll, Action):
        return shared_roll_card(roll)
    return Card(content="Revealed.")


async def _edit(interaction: Interaction, posted: Posted, changes: dict[str, Any]) -> bool:
    """With an interaction's token if one is fresh, or else as the bot user."""
    bot = interaction.client
    message = bot.get_partial_messageable(posted.channel_id).get_partial_message(posted.message_id)
    for edit in filter(None, (bot.tokens.editor(posted.message_id), message.edit)):
        with suppress(*SEND_ERRORS):
            await edit(**changes)
            return True
    log.debug("Message %s could not be redrawn", posted.message_id)
    return False
