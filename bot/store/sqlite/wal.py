"""Emptying SQLite's write-ahead log, where old copies of erased rows would otherwise stay."""

import sqlite3

from sqlalchemy import Connection

_ERASED = "erased"


def mark_erased(connection: Connection) -> None:
    """Have the log emptied once this transaction has committed."""
    connection.info[_ERASED] = True


def take_mark(connection: Connection) -> bool:
    return bool(connection.info.pop(_ERASED, False))


def empty_wal(writer: sqlite3.Connection) -> bool:
    """False if it must be tried again: a reader still needs the log, or the disk is full."""
    try:
        [(busy, _, _)] = writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    except sqlite3.Error:
        return False
    return not busy
