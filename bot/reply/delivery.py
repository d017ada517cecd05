"""Getting one interaction its answer within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

import discord

from bot.cards.core.card import (
    Card,
    Form,
    Outdated,
    Redraw,
    ReplaceControls,
    Reply,
    ReplyPart,
    Supersede,
    parts_of,
)
from bot.cards.core.sizes import split
from bot.reply import render
from bot.reply.edits import Edit
from bot.reply.host import Interaction
from bot.reply.retry import SEND_ERRORS, SEND_SECONDS, UPLOAD_SECONDS, describe, with_retries
from bot.reply.sent import Sent

log = logging.getLogger(__name__)

ALREADY_ACKNOWLEDGED = 40060
UNKNOWN_MESSAGE = 10008
SEE_THE_CARD = Redraw(Card(content="Done: see its card in the channel."))


class Delivery:
    def __init__(
        self,
        interaction: Interaction,
        *,
        private: bool,
        on_lost: Callable[[], None],
        is_slow: bool = False,
    ) -> None:
        """`on_lost` is called if Discord does not accept a deferral."""
        self._interaction = interaction
        self._private = private
        self._shows_thinking = is_slow or interaction.message is None
        self._on_lost = on_lost
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[None] | None = None
        self._tried_deferring = False
        self._acknowledged = False
        self._has_answered = False
        # The "thinking…" message of a deferred command.
        self._placeholder = False
        self._edits = interaction.client.publisher.edits
        permissions = interaction.app_permissions
        if interaction.client.bot_user.is_left_out_of(interaction.channel):
            permissions = discord.Permissions.none()
        self.sent = Sent(interaction.guild_id or 0, interaction.channel_id or 0, permissions)

    def defer_after(self, seconds: float) -> None:
        """Defer it then, unless `stop_waiting` or `deliver` has come first."""

        def begin() -> None:
            self._deferring = asyncio.create_task(self.defer())

        self._timer = asyncio.get_running_loop().call_later(seconds, begin)

    async def defer(self) -> None:
        response, thinking = self._interaction.response, self._shows_thinking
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
        """Send a reply's parts in order: the first as the answer, and the rest after it."""
        await self.stop_waiting()
        if isinstance(reply, Form):
            modal = render.modal(reply, self._interaction.id)
            await _acknowledge(lambda: self._interaction.response.send_modal(modal))
            return
        parts = parts_of(reply)
        self.sent.expect(parts)
        try:
            for each in filter(None, map(self._for_this_click, parts)):
                if isinstance(each, Card):
                    for page in split(self._named(each)):
                        await self._deliver(page)
                else:
                    await self._deliver(each)
        finally:
            for part in parts:
                if isinstance(part, Card) and part.file:
                    part.file.content.close()

    def _for_this_click(self, part: ReplyPart) -> Card | Redraw | ReplaceControls | None:
        """A shared card is redrawn here only if it was clicked. Otherwise the publisher does it."""
        if isinstance(part, Outdated) or (isinstance(part, Supersede) and self._has_answered):
            return None
        if isinstance(part, Supersede) or (isinstance(part, Redraw) and part.card.shows):
            clicked = self._interaction.message
            if clicked is None:
                return None
            if clicked.flags.ephemeral:
                return SEE_THE_CARD
            return Redraw(part.card)
        return part

    def _named(self, card: Card) -> Card:
        return self._interaction.client.nicknames.put_in(card, self.sent.guild_id)

    async def _deliver(self, part: Card | Redraw | ReplaceControls) -> None:
        self._has_answered = True
        if not self._acknowledged:
            answered = await _acknowledge(lambda: self._answer_with(part), _seconds_for(part))
            self._acknowledged = True
            if answered or not self._tried_deferring:
                return
            # "Already acknowledged" may mean that a deferral which seemed to fail arrived.
            self._placeholder = self._shows_thinking
        if isinstance(part, Card):
            await self._send(part)
        else:
            await self._edit(part)

    async def _answer_with(self, part: Card | Redraw | ReplaceControls) -> None:
        response = self._interaction.response
        if isinstance(part, Card):
            sent = await response.send_message(ephemeral=part.private, **render.message(part))
            self._note(part, sent.message_id)
        else:
            changes = self._changes(part)
            if message_id := self._shared_message(part):
                self._edits.note(message_id, changes)
            await response.edit_message(**changes)
            self._note_redraw(part)

    def _note(self, card: Card, message_id: int | None, edit: Edit | None = None) -> None:
        self.sent.note(card, message_id, edit or self._interaction.edit_original_response)

    def _note_redraw(self, part: Redraw | ReplaceControls) -> None:
        clicked = self._interaction.message
        if isinstance(part, Redraw) and clicked and not clicked.flags.ephemeral:
            self._note(part.card, clicked.id)

    def _shared_message(self, part: Redraw | ReplaceControls) -> int | None:
        """The clicked message's id, if this draws a shared card there that can be sent again."""
        clicked = self._interaction.message
        if clicked and isinstance(part, Redraw) and part.card.shows and not part.card.file:
            return clicked.id
        return None

    async def _send(self, card: Card) -> None:
        interaction = self._interaction

        async def follow_up() -> None:
            # Discord cannot be asked whether a follow-up landed. Twice is better than never.
            message = render.message(card)
            sent = await interaction.followup.send(ephemeral=card.private, wait=True, **message)
            self._note(card, sent.id, sent.edit)

        async def fill_placeholder() -> None:
            message = render.message(card)
            files = []
            if card.file:
                files = [message.pop("file")]
            sent = await interaction.edit_original_response(attachments=files, **message)
            self._note(card, sent.id)

        if not self._placeholder:
            await with_retries(follow_up, _seconds_for(card))
        elif card.private == self._private and not card.pings:
            await with_retries(fill_placeholder, _seconds_for(card))
        else:
            # A placeholder is private or public for good, and an edit pings nobody. It is filled
            # before it is deleted: a follow-up to one that was still thinking can be turned away.
            await with_retries(lambda: interaction.edit_original_response(content="…"))
            await with_retries(follow_up, _seconds_for(card))
            with _unless_gone():
                await with_retries(interaction.delete_original_response)
        self._placeholder = False

    async def _edit(self, part: Redraw | ReplaceControls) -> None:
        # A card that has been dismissed cannot be redrawn, but the outcome is still due.
        edit = self._interaction.edit_original_response
        with _unless_gone():
            if message_id := self._shared_message(part):
                await self._edits.make(message_id, self._changes(part), edit)
            else:
                await with_retries(lambda: edit(**self._changes(part)))
        self._note_redraw(part)

    def _changes(self, part: Redraw | ReplaceControls) -> dict[str, Any]:
        if isinstance(part, ReplaceControls) and part.controls is None:
            return {"view": render.same_view(self._interaction.message)}
        if isinstance(part, ReplaceControls):
            return {"view": render.view(part.controls or ())}
        return render.changes(self._named(part.card))


def _seconds_for(part: ReplyPart) -> float:
    if isinstance(part, Card) and part.file:
        return UPLOAD_SECONDS
    return SEND_SECONDS


async def _acknowledge(
    request: Callable[[], Awaitable[object]], seconds: float = SEND_SECONDS
) -> bool:
    """Send a first answer. False if Discord had one already: an earlier try had landed."""
    try:
        await with_retries(request, seconds)
    except discord.HTTPException as error:
        if error.code != ALREADY_ACKNOWLEDGED:
            raise
        return False
    return True


@contextmanager
def _unless_gone() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
