"""Getting one interaction its answer within Discord's three seconds."""

import asyncio
import logging
from typing import Any

import discord

from bot.cards.card import Card, Form, Piece, Redraw, Reply, Rewire
from bot.cards.sizes import split
from bot.reply import render
from bot.reply.host import Interaction

log = logging.getLogger(__name__)

ALREADY_ACKNOWLEDGED = 40060
UNKNOWN_MESSAGE = 10008


class Delivery:
    def __init__(self, interaction: Interaction, *, private: bool) -> None:
        self._interaction = interaction
        self._private = private
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[None] | None = None
        self._acknowledged = False
        # The "thinking…" message of a deferred command.
        self._placeholder = False

    def defer_after(self, seconds: float) -> None:
        def begin() -> None:
            self._deferring = asyncio.create_task(self._defer())

        self._timer = asyncio.get_running_loop().call_later(seconds, begin)

    async def _defer(self) -> None:
        thinking = self._interaction.message is None
        try:
            await self._interaction.response.defer(ephemeral=self._private, thinking=thinking)
        except (discord.HTTPException, OSError) as error:
            log.warning("Interaction %s could not be deferred: %s", self._interaction.id, error)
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
            await self._interaction.response.send_modal(render.modal(reply))
            return
        pieces = reply if isinstance(reply, list) else [reply]
        try:
            for piece in pieces:
                for part in split(self._named(piece)) if isinstance(piece, Card) else [piece]:
                    await self._deliver(part)
        finally:
            for piece in pieces:
                if isinstance(piece, Card) and piece.file:
                    piece.file.content.close()

    def _named(self, card: Card) -> Card:
        member, nicknames = self._interaction.user, self._interaction.client.nicknames
        if not isinstance(member, discord.Member):
            return card
        nicknames.note(member)
        return nicknames.put_in(card, member.guild)

    async def _deliver(self, piece: Piece) -> None:
        try:
            await (self._send(piece) if isinstance(piece, Card) else self._edit(piece))
        except discord.HTTPException as error:
            # After a 500, discord.py tries again, and may find that the first try had landed.
            landed = error.code == ALREADY_ACKNOWLEDGED
            # A card that has been dismissed cannot be redrawn, but the outcome is still due.
            dismissed = error.code == UNKNOWN_MESSAGE and not isinstance(piece, Card)
            if not (landed or (dismissed and self._acknowledged)):
                raise
        self._acknowledged = True

    async def _send(self, card: Card) -> None:
        interaction, message = self._interaction, render.message(card)
        if not self._acknowledged:
            await interaction.response.send_message(ephemeral=card.private, **message)
        elif not self._placeholder:
            await interaction.followup.send(ephemeral=card.private, **message)
        elif card.private == self._private and not card.pings:
            files = [message.pop("file")] if card.file else []
            await interaction.edit_original_response(attachments=files, **message)
        else:
            # A placeholder is private or public for good, and an edit pings nobody. It is filled
            # before it is deleted: a follow-up to one that was still thinking can be turned away.
            await interaction.edit_original_response(content="…")
            await interaction.followup.send(ephemeral=card.private, **message)
            await interaction.delete_original_response()
        self._placeholder = False

    async def _edit(self, piece: Redraw | Rewire) -> None:
        changes: dict[str, Any]
        if isinstance(piece, Rewire):
            changes = {"view": render.view(piece.controls)}
        else:
            card = self._named(piece.card)
            content, view = card.content or None, render.view(card.controls)
            changes = {"content": content, "embed": render.embed(card), "view": view}
        if self._acknowledged:
            await self._interaction.edit_original_response(**changes)
        else:
            await self._interaction.response.edit_message(**changes)
