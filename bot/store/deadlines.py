"""When the time is up for each round, call and exchange. Times are whole seconds since 1970."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Table,
    bindparam,
    delete,
    func,
    insert,
    or_,
    select,
)

from bot.store.schema import deadlines
from bot.store.scoped import Scoped, in_campaign
from bot.store.shared_cards import SharedCard

# A deadline that is found later than this, or was set this far in the future, is set anew.
GRACE_SECONDS = 60

_d = deadlines.c
_THIS = in_campaign(deadlines), _d.kind == bindparam("kind"), _d.subject_id == bindparam("id")
_FIND, _REMOVE = select(deadlines).where(*_THIS), delete(deadlines).where(*_THIS)


class Deadline(NamedTuple):
    card: SharedCard
    channel_id: int
    set_at: int
    # None while play is paused.
    due_at: int | None
    # When the bot must next look at it: halfway, and then when it is due. None is never.
    wake_at: int | None
    # Whether a player has moved in this scene. For a round, a call or a match, the journal tells.
    has_moved: bool = False

    def is_ripe(self, now: int) -> bool:
        """Whether to look at it now. One set in the future means that the clock jumped."""
        return self.wake_at is not None and (
            self.wake_at <= now or self.set_at > now + GRACE_SECONDS
        )


class Shards(NamedTuple):
    ids: Collection[int]
    total: int

    def hold(self, table: Table) -> ColumnElement[bool]:
        """The rows of guilds on these shards, by Discord's own formula."""
        return (table.c.guild_id // 2**22 % self.total).in_(self.ids)


def _deadline(row: Row[*tuple[Any, ...]]) -> Deadline:
    rest = (getattr(row, name) for name in Deadline._fields[1:])
    return Deadline(SharedCard(row.kind, row.subject_id), *rest)


class Deadlines(Scoped):
    # Whether this transaction has set one, so that whoever waits for the next must look again.
    was_set = False

    def find(self, card: SharedCard) -> Deadline | None:
        row = self._run(_FIND, **card._asdict()).first()
        if not row:
            return None
        return _deadline(row)

    def all(self) -> list[Deadline]:
        rows = self._run(select(deadlines).where(in_campaign(deadlines)))
        return [_deadline(row) for row in rows]

    def save(self, deadline: Deadline) -> None:
        self.remove(card := deadline.card)
        columns = {name: getattr(deadline, name) for name in Deadline._fields[1:]}
        self._insert(insert(deadlines), {"kind": card.kind, "subject_id": card.id, **columns})
        self.was_set = True

    def remove(self, card: SharedCard) -> None:
        self._run(_REMOVE, **card._asdict())

    def remove_all(self) -> None:
        self._run(delete(deadlines).where(in_campaign(deadlines)))


def ripe(connection: Connection, now: int, shards: Shards) -> list[tuple[int, Deadline]]:
    """The deadlines to look at now, in any guild of these shards, each with its guild's id."""
    is_ripe = or_(_d.wake_at <= now, _d.set_at > now + GRACE_SECONDS)
    rows = connection.execute(select(deadlines).where(is_ripe, shards.hold(deadlines)))
    return [(row.guild_id, each) for row in rows if (each := _deadline(row)).is_ripe(now)]


def next_wake(connection: Connection, now: int, shards: Shards) -> int | None:
    """When the first of those that are still to come must be looked at."""
    first = select(func.min(_d.wake_at)).where(_d.wake_at > now, shards.hold(deadlines))
    return connection.execute(first).scalar()
