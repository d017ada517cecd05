"""The statements of every roll and step, compiled once and handed straight to SQLite's driver.

SQLAlchemy caches what it compiles, but its work around each execution costs more than SQLite's.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Mapping, Sequence
from typing import Any, cast

from sqlalchemy import Connection, Delete, Dialect, Insert, Select, Update

Statement = Select[*tuple[Any, ...]] | Insert | Update | Delete
Values = Mapping[str, Any]


class Prepared:
    """It must always be run with the same names of values, and with no list among them."""

    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._compiled: _Compiled | None = None

    def run(self, connection: Connection, *each: Values) -> Sequence[Any]:
        """Once for each set of values. Returns its rows, if it has any."""
        if connection.dialect.driver != "pysqlite":
            result = connection.execute(self._statement, each)
            if not result.returns_rows:
                return []
            return result.all()
        self._compiled = self._compiled or _Compiled(self._statement, connection.dialect, each[0])
        driver = cast(sqlite3.Connection, connection.connection.dbapi_connection)
        return [row for values in each for row in self._compiled.run(driver, values)]


class _Compiled:
    """The SQL, and how each column's type converts what goes in and what comes out."""

    def __init__(self, statement: Statement, dialect: Dialect, values: Values) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=list(values))
        binds, columns = compiled.binds, statement.exported_columns
        self._sql = compiled.string
        self._defaults = {name: bind.value for name, bind in binds.items() if not bind.required}
        self._inputs = [
            (name, binds[name].type.dialect_impl(dialect).bind_processor(dialect))
            for name in compiled.positiontup or ()
        ]
        self._outputs = [c.type.dialect_impl(dialect).result_processor(dialect, 0) for c in columns]
        names = [getattr(column, "name", "") for column in columns]
        self._row: Any = namedtuple("Row", names, rename=True)  # type: ignore[misc]

    def run(self, driver: sqlite3.Connection, values: Values) -> list[Any]:
        given = {**self._defaults, **values}
        inputs = [store(given[name]) if store else given[name] for name, store in self._inputs]
        return [
            self._row(*[load(x) if load else x for load, x in zip(self._outputs, row, strict=True)])
            for row in driver.execute(self._sql, inputs)
        ]
