"""The base of every group of queries: a connection, and the one campaign that it may see."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, CursorResult, Executable, Table, and_, bindparam


class Scope(NamedTuple):
    guild_id: int
    campaign_id: int


def ours(table: Table) -> ColumnElement[bool]:
    """The rows of the campaign that `Scoped` binds."""
    return and_(
        table.c.guild_id == bindparam("guild"), table.c.campaign_id == bindparam("campaign")
    )


class Scoped:
    """Statements on the path of every roll are built once, at import.

    Building one costs several times as much as running it.
    """

    def __init__(self, connection: Connection, scope: Scope) -> None:
        self._connection = connection
        self.scope = scope

    def _run(self, statement: Executable, **values: Any) -> CursorResult[*tuple[Any, ...]]:
        guild, campaign = self.scope
        return self._connection.execute(statement, {"guild": guild, "campaign": campaign, **values})

    def _run_for_each(self, statement: Executable, rows: list[dict[str, Any]]) -> None:
        if rows:
            scope = {"guild": self.scope.guild_id, "campaign": self.scope.campaign_id}
            self._connection.execute(statement, [row | scope for row in rows])

    def _insert(self, statement: Executable, *rows: dict[str, Any]) -> CursorResult[Any]:
        scope = {"guild_id": self.scope.guild_id, "campaign_id": self.scope.campaign_id}
        return self._connection.execute(statement, [row | scope for row in rows])
