"""Copies of the database: a backup, its restore, and the one that is kept before an upgrade."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from itertools import count
from pathlib import Path

from sqlalchemy import URL

from bot.store.engines import CannotOpen, is_sqlite, sqlite_path
from bot.store.sqlite.checks import beside, is_sound, open_read_only, require_unused

UPGRADE_COPY_DAYS = 14
_BEFORE_UPGRADE = ".before-upgrade-"
_UPGRADING = ".upgrading"
# A database, and the files that SQLite may keep beside it.
_SUFFIXES = ("", "-wal", "-shm", "-journal")


def back_up(url: URL, target: Path) -> None:
    """Copy the database to a new file, even while the bot is writing to it."""
    if not is_sqlite(url):
        raise CannotOpen("grunt-bot backup copies SQLite only: use pg_dump for PostgreSQL.")
    live = sqlite_path(url)
    if not live.is_file():
        raise CannotOpen(f"There is no database at {live}: check DATABASE_URL.")
    if target.exists():
        raise CannotOpen(f"{target} exists already: give a new name, so that nothing is lost.")
    try:
        with _whole_copy(sqlite3.connect(live), target, like=live) as copy:
            copy.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(f"Cannot write {target} ({error}): choose another place.") from None


def restore(url: URL, backup: Path) -> Path | None:
    """Put a backup in the database's place, and return where the one that it replaced now is."""
    if not is_sqlite(url):
        raise CannotOpen("grunt-bot restore is for SQLite only: use pg_restore for PostgreSQL.")
    # Through a link, the -wal file is beside the real one.
    live = sqlite_path(url).resolve()
    try:
        _check_backup(backup, live)
        require_unused(live, "restore")
        like = live if live.exists() else backup
        with _whole_copy(open_read_only(backup), live, like) as copy:
            _give_to_the_bots_user(copy, live)
            replaced = _move_aside(live)
            copy.rename(live)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(f"Cannot restore {backup} to {live} ({error}).") from None
    return replaced


def keep_before_upgrade(live: Path) -> Path:
    """Copy the database beside itself, as the way back from an upgrade.

    Until `end_upgrade`, a marker names the copy, so that a start after a kill makes no second one.
    """
    marker = beside(live, _UPGRADING)
    kept = _unused_name(live, _BEFORE_UPGRADE)
    if marker.exists() and (number := marker.read_text("ascii", "replace")).isdecimal():
        kept = beside(live, _BEFORE_UPGRADE + number)
    try:
        with _whole_copy(sqlite3.connect(live), kept, like=live) as copy:
            marker.write_text(kept.name.rpartition("-")[2], "ascii")
            return copy.replace(kept)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(
            f"The database was not upgraded, as its copy {kept} cannot be written ({error}): "
            f"make room for {live.stat().st_size // 10**6 + 1:,} MB there, and start again."
        ) from None


def end_upgrade(live: Path) -> None:
    """Note that no upgrade is under way, so that the next has a copy of its own."""
    beside(live, _UPGRADING).unlink(missing_ok=True)


def delete_old_upgrade_copies(live: Path) -> list[Path]:
    """Delete the copies that have had their time, since they hold what users have since erased."""
    cutoff = time.time() - timedelta(days=UPGRADE_COPY_DAYS).total_seconds()
    names = re.compile(rf"{re.escape(live.name + _BEFORE_UPGRADE)}\d+(\.partial)?")
    copies = (file for file in live.parent.iterdir() if names.fullmatch(file.name))
    old = [file for file in copies if file.stat().st_mtime < cutoff]
    for file in old:
        file.unlink()
    return old


@contextmanager
def _whole_copy(source: sqlite3.Connection, target: Path, like: Path) -> Iterator[Path]:
    """A copy under a temporary name, as private as `like`. Unless it is renamed, it is deleted."""
    partial = beside(target, ".partial")
    with closing(source):
        partial.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        try:
            partial.touch(0o600)
            with closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                # Out of WAL mode, so that start-up can tell that a -wal beside it is not its own.
                copy.execute("PRAGMA journal_mode=DELETE")
            partial.chmod(like.stat().st_mode & 0o777 | 0o600)
            yield partial
        finally:
            for suffix in _SUFFIXES:
                beside(partial, suffix).unlink(missing_ok=True)


def _unused_name(live: Path, suffix: str) -> Path:
    names = (beside(live, f"{suffix}{number}") for number in count(1))
    return next(name for name in names if not (name.exists() or beside(name, "-wal").exists()))


def _give_to_the_bots_user(new: Path, live: Path) -> None:
    """A file that root leaves as its own would be read-only for the bot."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = live.parent.stat()
        if live.exists() and live.stat().st_uid:
            owner = live.stat()
        os.chown(new, owner.st_uid, owner.st_gid)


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


def _move_aside(live: Path) -> Path | None:
    aside = _unused_name(live, ".replaced-")
    existed = live.exists()
    for suffix in _SUFFIXES:
        if beside(live, suffix).exists():
            beside(live, suffix).rename(beside(aside, suffix))
    if not existed:
        return None
    return aside
