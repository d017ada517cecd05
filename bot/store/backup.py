"""Copying a SQLite database while the bot is writing to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from bot.store.engines import CannotOpen, is_sqlite, sqlite_path


def back_up(url: URL, target: Path) -> None:
    if not is_sqlite(url):
        raise CannotOpen("grunt-bot backup copies SQLite only: use pg_dump for PostgreSQL.")
    source = sqlite_path(url)
    if not source.is_file():
        raise CannotOpen(f"There is no database at {source}: check DATABASE_URL.")
    if target.exists():
        raise CannotOpen(f"{target} exists already: give a new name, so that nothing is lost.")
    # Under another name until it is whole, so that half a copy never passes for a backup.
    partial = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(source)) as live:
            copy_database(live, partial)
        partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(f"Cannot write {target} ({error}): choose another place.") from None


def copy_database(source: sqlite3.Connection, target: Path) -> None:
    target.unlink(missing_ok=True)
    with closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        # Out of WAL mode, so that start-up can tell that a -wal file beside it is not its own.
        copy.execute("PRAGMA journal_mode=DELETE")
