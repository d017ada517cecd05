"""Editing a message so that its newest drawing stays, in whatever order the edits arrive."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from bot.reply.retry import left_to_finish, retried

# After this long, an edit counts as failed, though it may still arrive.
PATIENCE_SECONDS = 30

Changes = dict[str, Any]
# Takes the changes as keyword arguments.
Edit = Callable[..., Awaitable[object]]


@dataclass
class _Newest:
    changes: Changes


class Edits:
    def __init__(self) -> None:
        # By message id, and only for as long as an edit of that message is under way.
        self._newest: WeakValueDictionary[int, _Newest] = WeakValueDictionary()

    def note(self, message_id: int, changes: Changes) -> None:
        """The message is being redrawn by other means, which no slower edit may undo."""
        if newest := self._newest.get(message_id):
            newest.changes = changes

    async def make(self, message_id: int, changes: Changes, edit: Edit) -> None:
        """Edit a message. If it was redrawn while this was held up, put that drawing back."""
        newest = self._newest.setdefault(message_id, _Newest(changes))
        newest.changes = changes
        await left_to_finish(_send_until_current(newest, edit), PATIENCE_SECONDS)


async def _send_until_current(newest: _Newest, edit: Edit) -> None:
    async def send() -> Changes:
        changes = newest.changes
        await edit(**changes)
        return changes

    sent = await retried(send)
    while sent is not newest.changes:
        sent = await retried(send)
