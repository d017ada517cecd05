"""The base of every group of queries: a connection, and the one campaign that it may see."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    CursorResult,
    Executable,
    FromClause,
    Insert,
    Table,
    and_,
    bindparam,
    insert,
)
from sqlalchemy.dialects import sqlite

from bot.store.sqlite.prepared import Prepared


class Scope(NamedTuple):
    guild_id: int
    campaign_id: int


def in_campaign(table: FromClause) -> ColumnElement[bool]:
    """The rows of the campaign that `Scoped` binds."""
    return and_(
        table.c.guild_id == bindparam("guild"), table.c.campaign_id == bindparam("campaign")
    )


def insert_in_campaign(table: Table) -> Insert:
    return insert(table).values(guild_id=bindparam("guild"), campaign_id=bindparam("campaign"))


def insert_if_new(connection: Connection, table: Table) -> Insert:
    """An insert that skips any row that is there already."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table).on_conflict_do_nothing()
    from sqlalchemy.dialects import postgresql  # on first use, to save memory

    return postgresql.insert(table).on_conflict_do_nothing()


class Scoped:
    """Statements that run often are built at import: building costs more than running."""

    def __init__(self, connection: Connection, scope: Scope) -> None:
        self._connection = connection
        self.scope = scope

    def _run(self, statement: Executable, **values: Any) -> CursorResult[*tuple[Any, ...]]:
        guild, campaign = self.scope
        return self._connection.execute(statement, {"guild": guild, "campaign": campaign, **values})

    def _run_prepared(self, statement: Prepared, *each: dict[str, Any]) -> Sequence[Any]:
        if not each:
            return []
        scope = {"guild": self.scope.guild_id, "campaign": self.scope.campaign_id}
        return statement.run(self._connection, *[values | scope for values in each])

    def _insert(self, statement: Executable, *rows: dict[str, Any]) -> CursorResult[Any]:
        scope = {"guild_id": self.scope.guild_id, "campaign_id": self.scope.campaign_id}
        return self._connection.execute(statement, [row | scope for row in rows])
