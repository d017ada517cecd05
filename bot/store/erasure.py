"""Finding and removing what is kept of a user, or of a whole guild."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Table,
    Text,
    and_,
    cast,
    delete,
    func,
    or_,
    select,
    tuple_,
    update,
)

from bot.formats.gear_words import NAMED_GEAR, names_typed, without_names
from bot.store.entry import REDACTED
from bot.store.schema import (
    battles,
    characters,
    choices,
    drafts,
    entries,
    portraits,
    shared_cards,
    touches,
)
from bot.store.scoped import Scoped, ours
from bot.store.wal import mark_erased

_WORDS = ("name", "notes", "people")


class UserText(NamedTuple):
    thing: str
    id: int
    field: str
    before: str | None
    after: str


class Erasure(Scoped):
    def count_entries(self, user_id: int) -> int:
        return self._count(entries, user_id)

    def count_drafts_and_choices(self, user_id: int) -> int:
        return self._count(drafts, user_id) + self._count(choices, user_id)

    def _count(self, table: Table, user_id: int) -> int:
        statement = select(func.count()).where(ours(table), table.c.user_id == user_id)
        return int(self._run(statement).scalar_one())

    def text_by(self, user_id: int) -> list[UserText]:
        """The names, notes and gear that a user wrote, latest first. An undo writes nothing new."""
        statement = (
            select(touches)
            .join(entries)
            .where(ours(entries), entries.c.user_id == user_id, entries.c.kind != "undo")
            .order_by(touches.c.entry.desc())
        )
        words = []
        for row in self._run(statement):
            for field, (before, after) in row.changes.items():
                if field in _WORDS and after:
                    words.append(UserText(row.thing, row.thing_id, field, before, after))
                elif field in NAMED_GEAR:
                    names = names_typed(field, before, after)
                    words += [UserText(row.thing, row.thing_id, field, None, n) for n in names]
        return words

    def ever_owned_by(self, user_id: int) -> list[int]:
        return [
            row.thing_id
            for row in self._run(select(touches).where(ours(touches), _mentions(user_id)))
            if user_id in row.changes.get("owner_id", ())
        ]

    def redact(self, user_id: int, erased: Collection[int], words: Collection[UserText]) -> None:
        """Take a user's id and words, and all of the erased characters, out of the journal."""
        mark_erased(self._connection)
        is_erased = and_(touches.c.thing == "character", touches.c.thing_id.in_(erased))
        self._run(update(touches).where(ours(touches), is_erased), changes={})

        # Their words recur in others' entries, as what was there before an edit or an undo.
        theirs: defaultdict[tuple[str, int, str], set[str]] = defaultdict(set)
        for each in words:
            theirs[each.thing, each.id, each.field].add(each.after)
        written_on = {each.id for each in words}
        concerned = or_(touches.c.thing_id.in_(written_on), _mentions(user_id))
        key = tuple_(touches.c.entry, touches.c.thing, touches.c.thing_id)
        for row in self._run(select(touches).where(ours(touches), concerned)).all():
            changes: dict[str, Any] = {}
            for field, change in row.changes.items():
                typed = theirs[row.thing, row.thing_id, field]
                if field in _WORDS and typed.intersection(change):
                    changes[REDACTED] = [False, True]
                elif field in NAMED_GEAR:
                    # Others' names stay in the list, so that their own erasure can find them.
                    changes[field] = [without_names(field, value, typed) for value in change]
                    if changes[field] != change:
                        changes[REDACTED] = [False, True]
                else:
                    changes[field] = [None if value == user_id else value for value in change]
            if changes != row.changes:
                one = key == (row.entry, row.thing, row.thing_id)
                self._run(update(touches).where(ours(touches), one), changes=changes)

        issued = and_(ours(entries), entries.c.user_id == user_id)
        self._run(update(entries).where(issued), user_id=None, text="")
        self._forget_weapons({*erased, *(each.id for each in words if each.field == "weapons")})
        rewritten = {each.id for each in words if each.thing == "character"}
        for table, ids in ((drafts, {*erased, *rewritten}), (choices, erased), (portraits, erased)):
            gone = or_(table.c.user_id == user_id, table.c.character_id.in_(ids))
            self._run(delete(table).where(ours(table), gone))

    def _forget_weapons(self, character_ids: Collection[int]) -> None:
        """An attack's text is the name of its weapon."""
        theirs = select(touches.c.entry).where(
            ours(touches), touches.c.thing == "character", touches.c.thing_id.in_(character_ids)
        )
        attacks = and_(entries.c.kind == "attack", entries.c.number.in_(theirs))
        self._run(update(entries).where(ours(entries), attacks), text="")

    def clear(self) -> None:
        """Remove all but the guild's own row."""
        mark_erased(self._connection)
        for table in (
            shared_cards,
            touches,
            entries,
            drafts,
            choices,
            battles,
            portraits,
            characters,
        ):
            self._run(delete(table).where(ours(table)))


def _mentions(user_id: int) -> ColumnElement[bool]:
    return cast(touches.c.changes, Text).contains(str(user_id))
