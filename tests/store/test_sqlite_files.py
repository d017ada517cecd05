"""The SQLite files themselves: what stays in them, what is wrong with them, and restoring them."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bot.cli import main
from bot.play.core.game import Game
from bot.play.table import erasing, housekeeping
from bot.store.database import Database
from bot.store.engines import CannotOpen, database_url
from bot.store.migrate import migrate
from bot.store.presence import Presence
from bot.store.sqlite.copies import back_up, restore
from tests.store.databases import full_disk
from tools.loopback.process import until

NOBODY = 65534


@pytest.fixture
def url(migrated_sqlite_url):
    return migrated_sqlite_url


def on_disk(url, word):
    path = Path(url.database)
    return any(word in file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


def add_guilds(connection, ids):
    with connection:
        connection.executemany(
            "INSERT INTO guilds (id, last_entry, settings) VALUES (?, 0, '{}')", [(n,) for n in ids]
        )


def count_guilds(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT count(*) FROM guilds").fetchone()[0]


def crash_after_more_play(url):
    """Leaves 5,001 more guilds, the last of them in the -wal file alone."""
    files = [Path(url.database), Path(f"{url.database}-wal")]
    with closing(sqlite3.connect(url.database)) as connection:
        add_guilds(connection, range(1000, 6000))
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        add_guilds(connection, [9000])
        connection.execute("CREATE TABLE omens (id)")
        contents = [file.read_bytes() for file in files]
    for file, content in zip(files, contents, strict=True):
        file.write_bytes(content)


@pytest.fixture
async def backup(url, tmp_path):
    """Of a database with one guild."""
    await migrate(url)
    with closing(sqlite3.connect(url.database)) as connection:
        add_guilds(connection, [1])
    back_up(url, tmp_path / "monday.db")
    return tmp_path / "monday.db"


async def test_words_that_a_user_erases_leave_the_disk(room, url):
    await room.ann.hero(name="Xanthippos")
    assert on_disk(url, b"Xanthippos")
    await room.ann.confirm("privacy erase")
    assert not on_disk(url, b"Xanthippos")


async def test_an_erased_server_leaves_the_disk_once_the_last_reader_is_done(room, url):
    await room.ann.hero(name="Xanthippos")
    game = Game(room.database)
    await housekeeping.note_presence(game, room.guild.id, Presence(False, 31 * 24 * 3600))
    with closing(sqlite3.connect(url.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM guilds").fetchall()
        assert await housekeeping.sweep(game, lambda _: False, 0) == [room.guild.id]
        await erasing.finish(game, bool)
        assert on_disk(url, b"Xanthippos")
    await until(lambda: not on_disk(url, b"Xanthippos"), 10)


async def test_an_old_sqlite_is_named(url, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CannotOpen, match=r"needs 3\.35"):
        await migrate(url)


@contextmanager
def not_as_root():
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


async def test_a_read_only_database_is_named_and_a_restore_fixes_it(backup):
    # Not in tmp_path, which no other user may enter.
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, os.geteuid() or NOBODY, -1)
        live = Path(shutil.copy(backup, f"{folder}/grunt.db"))
        live.chmod(0o444)
        url = database_url(f"sqlite:///{live}")
        with not_as_root(), pytest.raises(CannotOpen, match=r"grunt\.db is read-only"):
            await migrate(url)
        restore(url, backup)
        with not_as_root(), closing(sqlite3.connect(live)) as connection:
            add_guilds(connection, [2])
        assert count_guilds(live) == 2


@pytest.mark.usefixtures("backup")
async def test_the_log_that_a_crash_leaves_is_played(url):
    crash_after_more_play(url)
    await migrate(url)
    assert count_guilds(url.database) == 5002


@pytest.mark.parametrize("journal_mode", ["DELETE", "WAL"], ids=["this release", "1.0.0"])
async def test_a_backup_copied_in_beside_an_old_log_is_refused(url, backup, journal_mode):
    with closing(sqlite3.connect(backup)) as connection:
        if journal_mode == "WAL":
            connection.execute("PRAGMA journal_mode=WAL")
    crash_after_more_play(url)
    shutil.copy(backup, url.database)
    with pytest.raises(CannotOpen, match=r"grunt\.db-wal.*grunt-bot restore"):
        await migrate(url)
    assert Path(url.database).read_bytes() == backup.read_bytes()
    restore(url, backup)
    await migrate(url)
    assert count_guilds(url.database) == 1


async def test_a_restore_keeps_the_database_that_it_replaces(url, backup, monkeypatch, capsys):
    crash_after_more_play(url)
    monkeypatch.chdir(backup.parent)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///grunt.db")
    assert [main(["restore", "monday.db"]) for _ in range(2)] == [0, 0]
    assert "grunt.db.replaced-1" in capsys.readouterr().out
    await migrate(url)
    assert [count_guilds(name) for name in ("grunt.db", "grunt.db.replaced-1")] == [1, 5002]


async def test_a_restore_that_would_do_harm_is_refused(url, backup, tmp_path):
    (tmp_path / "half.db").write_bytes(backup.read_bytes()[:10_000])
    (tmp_path / "empty.db").touch()
    for name, words in {
        "missing.db": "no backup",
        "grunt.db": "the database itself",
        "half.db": "damaged",
        "empty.db": "not a database of grunt-bot",
    }.items():
        with pytest.raises(CannotOpen, match=words):
            restore(url, tmp_path / name)
    with closing(sqlite3.connect(url.database)) as running:
        add_guilds(running, [2])
        with pytest.raises(CannotOpen, match="stop the bot"):
            restore(url, backup)
    assert count_guilds(url.database) == 2


async def test_a_commit_reaches_the_disk_on_macos_too(url):
    def syncing(connection):
        names = ("synchronous", "fullfsync")
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    database, full = Database(url), 2
    assert await database.write(1, syncing) == [full, 1]
    await database.close()


@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_a_backup_and_its_restore_keep_the_mode_of_the_database(url, tmp_path, mode):
    Path(url.database).chmod(mode)
    back_up(url, tmp_path / "monday.db")
    restore(database_url(f"sqlite:///{tmp_path}/new.db"), tmp_path / "monday.db")
    assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {mode}


def test_a_backup_or_restore_that_fails_leaves_nothing(url, backup, tmp_path):
    before = set(tmp_path.iterdir())
    for attempt, file in ((back_up, tmp_path / "tuesday.db"), (restore, backup)):
        with full_disk(), pytest.raises(CannotOpen):
            attempt(url, file)
        assert set(tmp_path.iterdir()) == before
