"""The base of every group of queries: a connection, and the one guild that it may see."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, CursorResult, Executable, Table, bindparam


def ours(table: Table) -> ColumnElement[bool]:
    """The rows of the guild that `Scoped` binds."""
    return table.c.guild_id == bindparam("guild")


class Scoped:
    """Statements on the path of every roll are built once, at import.

    Building one costs several times as much as running it.
    """

    def __init__(self, connection: Connection, guild_id: int) -> None:
        self._connection = connection
        self._guild_id = guild_id

    def _run(self, statement: Executable, **values: Any) -> CursorResult[*tuple[Any, ...]]:
        return self._connection.execute(statement, {"guild": self._guild_id, **values})

    def _insert(self, statement: Executable, *rows: dict[str, Any]) -> CursorResult[Any]:
        return self._connection.execute(
            statement, [{"guild_id": self._guild_id, **row} for row in rows]
        )
