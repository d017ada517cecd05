"""Faults of a SQLite installation or file that would otherwise show only in the middle of play."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.engines import CannotOpen

# The first version of SQLite that has RETURNING.
_OLDEST = (3, 35)
# Byte 18 of a database's header is 1 unless it is in WAL mode.
_NOT_WAL_MODE = b"\x01"


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def check_sqlite(path: Path) -> None:
    if sqlite3.sqlite_version_info < _OLDEST:
        raise CannotOpen(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or later: "
            "use a newer Python or system, the Docker image, or PostgreSQL."
        )
    if path.is_file():
        _check_writable(path)
        check_wal(path)


def _check_writable(path: Path) -> None:
    effective_ids = os.access in os.supports_effective_ids
    for each in (path, beside(path, "-wal"), beside(path, "-shm"), path.absolute().parent):
        if each.exists() and not os.access(each, os.W_OK, effective_ids=effective_ids):
            raise CannotOpen(
                f"{each} is read-only for the user that runs the bot: "
                "make that user its owner, with leave to write."
            )


def check_wal(path: Path) -> None:
    """A crash leaves a log, which SQLite plays into whatever file now has the database's name."""
    wal = beside(path, "-wal")
    if not wal.exists() or wal.stat().st_size == 0:
        return
    with path.open("rb") as file:
        is_backup = file.read(19)[18:] == _NOT_WAL_MODE
    if is_backup:
        raise CannotOpen(
            f"{wal} is left from the database that {path.name} replaced, and would damage it: "
            f"move it and {path.name}-shm away, or use grunt-bot restore FILE."
        )
    # A backup made by other means has no such mark, so check that it is sound with this log.
    if not is_sound(path, "quick_check"):
        raise CannotOpen(
            f"{path} is damaged, as happens when a backup is copied in beside an old {wal.name}: "
            "run grunt-bot restore FILE on a backup."
        )


def open_read_only(path: Path) -> sqlite3.Connection:
    # With no log to read, "immutable" keeps SQLite from making files beside this one.
    if beside(path, "-wal").exists():
        how = "mode=ro"
    else:
        how = "immutable=1"
    return sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True)


def is_sound(path: Path, check: str = "integrity_check") -> bool:
    with closing(open_read_only(path)) as database:
        try:
            return database.execute(f"PRAGMA {check}(1)").fetchall() == [("ok",)]
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                return False
            raise


def require_unused(path: Path, then: str) -> None:
    """Refuse a database that another program has open, even if that program is idle."""
    if not path.exists():
        return
    with closing(sqlite3.connect(path, timeout=0)) as database:
        try:
            database.execute("PRAGMA locking_mode=EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            # Any other fault is for the caller to meet, and may be the reason for a restore.
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise CannotOpen(f"{path} is in use: stop the bot, and then {then}.") from None
