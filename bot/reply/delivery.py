"""Getting one interaction its answer within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.cards.core.card import Card, Form, Redraw, ReplaceControls, Reply, Supersede
from bot.cards.core.sizes import split
from bot.reply import render
from bot.reply.host import Interaction
from bot.reply.retry import SEND_ERRORS, describe, with_retries
from bot.reply.tokens import Edit
from bot.store.shared_cards import SharedCard

log = logging.getLogger(__name__)

ALREADY_ACKNOWLEDGED = 40060
UNKNOWN_MESSAGE = 10008


class Delivery:
    def __init__(
        self, interaction: Interaction, *, private: bool, on_lost: Callable[[], None]
    ) -> None:
        """`on_lost` is called if Discord does not accept a deferral."""
        self._interaction = interaction
        self._private = private
        self._on_lost = on_lost
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[None] | None = None
        self._tried_deferring = False
        self._acknowledged = False
        # The "thinking…" message of a deferred command.
        self._placeholder = False
        # The shared cards that have been posted or redrawn, each with its message's id.
        self.shown: dict[SharedCard, int] = {}
        self.outdated: set[SharedCard] = set()
        self.superseded: list[Supersede] = []
        self.reposts = False

    def defer_after(self, seconds: float) -> None:
        def begin() -> None:
            self._deferring = asyncio.create_task(self.defer())

        self._timer = asyncio.get_running_loop().call_later(seconds, begin)

    async def defer(self) -> None:
        response, thinking = self._interaction.response, self._interaction.message is None
        self._tried_deferring = True
        try:
            async with self._interaction.client.traffic.acknowledging():
                await _acknowledge(
                    lambda: response.defer(ephemeral=self._private, thinking=thinking)
                )
        except SEND_ERRORS as error:
            self._on_lost()
            cause = describe(error)
            log.warning("Interaction %s could not be deferred: %s", self._interaction.id, cause)
        else:
            self._acknowledged, self._placeholder = True, thinking

    async def stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def deliver(self, reply: Reply) -> None:
        await self.stop_waiting()
        if isinstance(reply, Form):
            modal = render.modal(reply, self._interaction.id)
            await _acknowledge(lambda: self._interaction.response.send_modal(modal))
            return
        parts = reply if isinstance(reply, list) else [reply]
        try:
            for part in parts:
                if isinstance(part, Supersede):
                    self.superseded.append(part)
                    continue
                if not isinstance(part, ReplaceControls):
                    card = part.card if isinstance(part, Redraw) else part
                    self.outdated.update(card.outdates)
                    self.reposts |= card.reposts
                for page in split(self.named(part)) if isinstance(part, Card) else [part]:
                    await self._deliver(page)
        finally:
            for part in parts:
                if isinstance(part, Card) and part.file:
                    part.file.content.close()

    def named(self, card: Card) -> Card:
        member, nicknames = self._interaction.user, self._interaction.client.nicknames
        if not isinstance(member, discord.Member):
            return card
        nicknames.note(member)
        return nicknames.put_in(card, member.guild)

    async def _deliver(self, part: Card | Redraw | ReplaceControls) -> None:
        if not self._acknowledged:
            answered = await _acknowledge(lambda: self._answer_with(part))
            self._acknowledged = True
            if answered or not self._tried_deferring:
                return
            # What Discord already has may be the deferral, which had seemed to fail.
            self._placeholder = self._interaction.message is None
        await (self._send(part) if isinstance(part, Card) else self._edit(part))

    async def _answer_with(self, part: Card | Redraw | ReplaceControls) -> None:
        response = self._interaction.response
        if isinstance(part, Card):
            sent = await response.send_message(ephemeral=part.private, **render.message(part))
            self._note(part, sent.message_id)
        else:
            await response.edit_message(**self._changes(part))
            self._note_redraw(part)

    def _note(self, card: Card, message_id: int | None, edit: Edit | None = None) -> None:
        if card.shows and message_id and not card.private:
            self.shown[card.shows] = message_id
            edit = edit or self._interaction.edit_original_response
            self._interaction.client.tokens.keep(message_id, edit)

    def _note_redraw(self, part: Redraw | ReplaceControls) -> None:
        clicked = self._interaction.message
        if isinstance(part, Redraw) and clicked and not clicked.flags.ephemeral:
            self._note(part.card, clicked.id)

    async def _send(self, card: Card) -> None:
        interaction = self._interaction

        async def follow_up() -> None:
            # Discord cannot be asked whether a follow-up landed. Twice is better than never.
            message = render.message(card)
            sent = await interaction.followup.send(ephemeral=card.private, wait=True, **message)
            self._note(card, sent.id, sent.edit)

        async def fill_placeholder() -> None:
            message = render.message(card)
            files = [message.pop("file")] if card.file else []
            sent = await interaction.edit_original_response(attachments=files, **message)
            self._note(card, sent.id)

        if not self._placeholder:
            await with_retries(follow_up)
        elif card.private == self._private and not card.pings:
            await with_retries(fill_placeholder)
        else:
            # A placeholder is private or public for good, and an edit pings nobody. It is filled
            # before it is deleted: a follow-up to one that was still thinking can be turned away.
            await with_retries(lambda: interaction.edit_original_response(content="…"))
            await with_retries(follow_up)
            await _unless_gone(interaction.delete_original_response)
        self._placeholder = False

    async def _edit(self, part: Redraw | ReplaceControls) -> None:
        # A card that has been dismissed cannot be redrawn, but the outcome is still due.
        await _unless_gone(lambda: self._interaction.edit_original_response(**self._changes(part)))
        self._note_redraw(part)

    def _changes(self, part: Redraw | ReplaceControls) -> dict[str, Any]:
        if isinstance(part, ReplaceControls):
            return {"view": render.view(part.controls)}
        return render.changes(self.named(part.card))


async def _acknowledge(request: Callable[[], Awaitable[object]]) -> bool:
    """Send a first answer. False if Discord had one already: an earlier try had landed."""
    try:
        await with_retries(request)
    except discord.HTTPException as error:
        if error.code != ALREADY_ACKNOWLEDGED:
            raise
        return False
    return True


async def _unless_gone(request: Callable[[], Awaitable[object]]) -> None:
    try:
        await with_retries(request)
    except discord.HTTPException as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
