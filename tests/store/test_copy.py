"""What `grunt-bot copy` does to its source, and what it leaves behind."""

from pathlib import Path
from unittest.mock import patch

import pytest
from sqlalchemy import text

from bot.store.copy import copy
from bot.store.engines import CannotOpen, database_url
from bot.store.migrate import migrate
from tests.store.databases import RELEASES, dump_at, install_release, write_at


@pytest.fixture
def target(tmp_path):
    return database_url(f"sqlite:///{tmp_path}/copy.db")


def version(connection):
    return connection.scalar(text("SELECT version_num FROM alembic_version"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
async def test_an_older_source_is_left_as_it_is_and_its_copy_is_upgraded(
    empty_url, target, release
):
    await install_release(empty_url, release)
    released_version = await write_at(empty_url, version)
    await copy(empty_url, target)
    assert await write_at(empty_url, version) == released_version
    await migrate(empty_url)
    assert await dump_at(target) == await dump_at(empty_url)


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
async def test_an_older_source_goes_into_a_target_that_has_its_tables(url, target, release):
    source = target
    await install_release(source, release)
    before = Path(source.database).read_bytes()
    await copy(source, url)
    assert Path(source.database).read_bytes() == before
    await migrate(source)
    assert await dump_at(url) == await dump_at(source)


async def test_a_source_in_use_is_refused_though_its_bot_is_idle(database, url, target):
    await database.read(version)
    with pytest.raises(CannotOpen, match="in use: stop the bot"):
        await copy(url, target)
    assert not Path(target.database).exists()
    await database.write_guild(1, 1, lambda store: store.next_number())


async def test_a_failed_copy_leaves_no_file_and_changes_none(sqlite_url, target, tmp_path):
    await install_release(sqlite_url, RELEASES[0])
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for impossible in (database_url(f"sqlite:///{sqlite_url.database}/copy.db"), sqlite_url):
        with pytest.raises(CannotOpen):
            await copy(sqlite_url, impossible)
    with patch("bot.store.copy._last_id", side_effect=ValueError), pytest.raises(CannotOpen):
        await copy(sqlite_url, target)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


async def test_a_source_that_holds_no_game_is_refused(empty_url, target):
    await write_at(empty_url, lambda connection: connection.scalar(text("SELECT 1")))
    with pytest.raises(CannotOpen, match="not a database of grunt-bot"):
        await copy(empty_url, target)


async def test_the_copy_is_as_private_as_its_source(url, target):
    if Path(url.database).is_absolute():
        Path(url.database).chmod(0o600)
    await copy(url, target)
    assert Path(target.database).stat().st_mode & 0o777 == 0o600
