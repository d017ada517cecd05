"""Putting a backup in the place of the SQLite database."""

import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from sqlalchemy import URL

from bot.store.backup import copy_database
from bot.store.engines import CannotOpen, is_sqlite, sqlite_path
from bot.store.sqlite_checks import beside, is_sound, open_read_only


def restore(url: URL, backup: Path) -> Path | None:
    """Returns where the database that was replaced now is, if there was one."""
    if not is_sqlite(url):
        raise CannotOpen("grunt-bot restore is for SQLite only: use pg_restore for PostgreSQL.")
    # Through a link, the -wal file is beside the real one.
    live = sqlite_path(url).resolve()
    partial = beside(live, ".partial")
    try:
        _check_backup(backup, live)
        _check_unused(live)
        live.parent.mkdir(parents=True, exist_ok=True)
        with closing(open_read_only(backup)) as source:
            copy_database(source, partial)
        _take_over_access(partial, live)
        replaced = _move_aside(live)
        partial.rename(live)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            partial.unlink()
        raise CannotOpen(f"Cannot restore {backup} to {live} ({error}).") from None
    return replaced


def _check_backup(backup: Path, live: Path) -> None:
    if not backup.is_file():
        raise CannotOpen(f"There is no backup at {backup}.")
    if live.exists() and backup.samefile(live):
        raise CannotOpen(f"{backup} is the database itself: name a backup.")
    if not is_sound(backup):
        raise CannotOpen(f"{backup} is damaged, or is not a database: try another backup.")
    with closing(open_read_only(backup)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    if not {"alembic_version", "guilds"} <= tables:
        raise CannotOpen(f"{backup} is not a database of grunt-bot: try another backup.")


def _check_unused(live: Path) -> None:
    if not live.exists():
        return
    with closing(sqlite3.connect(live, timeout=0)) as database:
        try:
            # In this mode, even an idle connection of another program is in the way.
            database.execute("PRAGMA locking_mode=EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            # Any other fault is a reason to restore.
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise CannotOpen(f"{live} is in use: stop the bot, and then restore.") from None


def _take_over_access(new: Path, live: Path) -> None:
    """A file that root leaves as its own would be read-only for the bot."""
    if live.exists():
        new.chmod(live.stat().st_mode & 0o777 | 0o600)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = live.stat() if live.exists() and live.stat().st_uid else live.parent.stat()
        os.chown(new, owner.st_uid, owner.st_gid)


def _move_aside(live: Path) -> Path | None:
    names = (beside(live, f".replaced-{number}") for number in count(1))
    aside = next(name for name in names if not (name.exists() or beside(name, "-wal").exists()))
    existed = live.exists()
    for suffix in ("", "-wal", "-shm", "-journal"):
        if beside(live, suffix).exists():
            beside(live, suffix).rename(beside(aside, suffix))
    return aside if existed else None
