"""Emptying SQLite's write-ahead log, where old copies of erased rows would otherwise stay."""

import sqlite3
from contextlib import closing

from sqlalchemy import Connection, Engine

_ERASED = "erased"


def mark_erased(connection: Connection) -> None:
    """Have the log emptied once this transaction has committed."""
    connection.info[_ERASED] = True


def take_mark(connection: Connection) -> bool:
    return bool(connection.info.pop(_ERASED, False))


def empty_wal(writer: Engine) -> bool:
    """False if it must be tried again: a reader still needs the log, or the disk is full."""
    # A raw connection, because the engine would begin a transaction.
    with closing(writer.raw_connection()) as connection, closing(connection.cursor()) as cursor:
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            [(busy, _, _)] = cursor.fetchall()
        except sqlite3.Error:
            return False
    return not busy
