"""The interactions whose tokens can still edit a shared card, even in a channel hidden from us."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

import discord

# Takes the changes as keyword arguments.
Edit = Callable[..., Awaitable[object]]

_LIFETIME = timedelta(minutes=15)


class Tokens:
    def __init__(self) -> None:
        self._edits: OrderedDict[int, tuple[datetime, Edit]] = OrderedDict()

    def keep(self, message_id: int, edit: Edit) -> None:
        now = discord.utils.utcnow()
        self._edits[message_id] = now, edit
        self._edits.move_to_end(message_id)
        while now - next(iter(self._edits.values()))[0] > _LIFETIME:
            self._edits.popitem(last=False)

    def editor(self, message_id: int) -> Edit | None:
        kept, edit = self._edits.get(message_id, (None, None))
        return edit if kept and discord.utils.utcnow() - kept < _LIFETIME else None
