"""Erasures under way, of one user or of a whole campaign, and doing a slice of one.

An erasure goes from the newest entry to the oldest. The entry in which a user typed some words is
older than any that repeat them, so after a crash it is still there to show what is left to erase.
"""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import and_, delete, insert, select, tuple_, update

from bot.store.schema import CAMPAIGN_TABLES, entries, erasures, touches
from bot.store.scoped import Scope, Scoped, in_campaign
from bot.store.sqlite.wal import mark_erased
from bot.store.user_data import Typed, UserData

# Entries or rows in one transaction.
SLICE = 250


class Erasure(NamedTuple):
    id: int
    scope: Scope
    user_id: int | None


class Erasures(Scoped):
    def add(self, last_entry: int, user_id: int | None = None, due: datetime | None = None) -> None:
        """Begin to erase one user's part of this campaign, or all of it: now, unless `due`."""
        due_at = int(due.timestamp()) if due else 0
        self._insert(
            insert(erasures), {"user_id": user_id, "below": last_entry + 1, "due_at": due_at}
        )

    def is_under_way(self) -> bool:
        return self._run(select(erasures.c.id).where(in_campaign(erasures))).first() is not None

    def is_put_off(self, now: datetime) -> bool:
        """Whether it has not yet fallen due, and so cannot have begun."""
        not_due = and_(in_campaign(erasures), erasures.c.due_at > int(now.timestamp()))
        return self._run(select(erasures.c.id).where(not_due)).first() is not None

    def call_off(self) -> None:
        self._run(delete(erasures).where(in_campaign(erasures)))

    def make_due(self) -> None:
        self._run(update(erasures).where(in_campaign(erasures)), due_at=0)

    def do_slice(self, erasure: Erasure, typed: Typed) -> bool:
        """Erase one slice, and return whether more is left. `typed` is what its user wrote."""
        this = and_(in_campaign(erasures), erasures.c.id == erasure.id)
        below = self._run(select(erasures.c.below).where(this)).scalar()
        if below is None:
            return False
        latest = select(entries.c.number).where(in_campaign(entries), entries.c.number < below)
        numbers = self._run(latest.order_by(entries.c.number.desc()).limit(SLICE)).scalars().all()
        if numbers:
            first, last = numbers[-1], numbers[0]
            if erasure.user_id:
                UserData(self._connection, self.scope).redact(erasure.user_id, typed, first, last)
            else:
                self._delete_entries(first, last)
            self._run(update(erasures).where(this), below=first)
            return True
        if not erasure.user_id and self._delete_some_rows():
            return True
        self._run(delete(erasures).where(this))
        mark_erased(self._connection)
        return False

    def _delete_entries(self, first: int, last: int) -> None:
        for table, number in ((touches, touches.c.entry), (entries, entries.c.number)):
            self._run(delete(table).where(in_campaign(table), number.between(first, last)))

    def _delete_some_rows(self) -> bool:
        for table in CAMPAIGN_TABLES:
            if table not in (entries, touches):
                key = tuple_(*table.primary_key)
                some = select(*table.primary_key).where(in_campaign(table)).limit(SLICE)
                if self._run(delete(table).where(key.in_(some))).rowcount:
                    return True
        return False
