"""Finding and removing what is kept of a user, or of a whole guild."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Text, and_, cast, delete, func, or_, select, tuple_, update

from bot.store.entry import EXISTS
from bot.store.schema import battles, characters, choices, drafts, entries, touches
from bot.store.scoped import Scoped, ours

_WORDS = ("name", "notes")


class Erasure(Scoped):
    def count_entries(self, user_id: int) -> int:
        return self._count(entries, user_id)

    def count_drafts_and_choices(self, user_id: int) -> int:
        return self._count(drafts, user_id) + self._count(choices, user_id)

    def _count(self, table: Any, user_id: int) -> int:
        statement = select(func.count()).where(ours(table), table.c.user_id == user_id)
        return int(self._run(statement).scalar_one())

    def made_by(self, user_id: int, thing: str) -> list[int]:
        """The characters or battles that this user's entries made or deleted."""
        statement = (
            select(touches.c.thing_id, touches.c.changes)
            .join(entries)
            .where(ours(entries), entries.c.user_id == user_id, touches.c.thing == thing)
        )
        return [row.thing_id for row in self._run(statement) if EXISTS in row.changes]

    def ever_owned_by(self, user_id: int) -> list[int]:
        return [
            row.thing_id
            for row in self._run(select(touches).where(ours(touches), _mentions(user_id)))
            if user_id in row.changes.get("owner_id", ())
        ]

    def redact(self, user_id: int, erased: Collection[int]) -> None:
        """Take a user's id and words, and all of the erased characters, out of the journal."""
        theirs = and_(ours(entries), entries.c.user_id == user_id)
        is_erased = and_(touches.c.thing == "character", touches.c.thing_id.in_(erased))
        self._run(update(touches).where(ours(touches), is_erased), changes={})

        their_numbers = select(entries.c.number).where(theirs)
        concerned = or_(touches.c.entry.in_(their_numbers), _mentions(user_id))
        issued = set(self._run(their_numbers).scalars())
        key = tuple_(touches.c.entry, touches.c.thing, touches.c.thing_id)
        for row in self._run(select(touches).where(ours(touches), concerned)).all():
            changes = {
                name: [None if each == user_id else each for each in change]
                for name, change in row.changes.items()
                if not (name in _WORDS and row.entry in issued)
            }
            if changes != row.changes:
                one = key == (row.entry, row.thing, row.thing_id)
                self._run(update(touches).where(ours(touches), one), changes=changes)

        self._run(update(entries).where(theirs), user_id=None, text="")
        for table in (drafts, choices):
            gone = or_(table.c.user_id == user_id, table.c.character_id.in_(erased))
            self._run(delete(table).where(ours(table), gone))

    def clear(self) -> None:
        """Remove all but the guild's own row."""
        for table in (touches, entries, drafts, choices, battles, characters):
            self._run(delete(table).where(ours(table)))


def _mentions(user_id: int) -> Any:
    return cast(touches.c.changes, Text).contains(str(user_id))
