import shutil
from importlib import resources

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

from bot.play.battle import battles, turns
from bot.play.core.caller import Caller
from bot.play.core.game import Game
from bot.store.database import Database
from bot.store.engines import CannotOpen
from bot.store.migrate import migrate
from bot.store.schema import metadata
from tests.store.databases import RELEASES, dump_at, install_release, write_at
from tests.stored import FIRST_RELEASE
from tests.strategies import SeededDice

GUILD = "INSERT INTO guilds (id, last_entry, settings) VALUES (1, 0, '{}')"
DRAFT = "INSERT INTO drafts (guild_id, user_id, expires_at, body) VALUES (1, 1, 1, '{}')"


async def run(url, *statements):
    await write_at(url, lambda connection: [connection.execute(text(sql)) for sql in statements])


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Gives the bot one more migration, with this body."""

    def add(*lines):
        folder = tmp_path / "100% scripts"
        shutil.copytree(resources.files("migrations"), folder)
        head = max(folder.glob("versions/0*.py")).name[:4]
        script = f"from alembic import op\nrevision, down_revision = '9999', '{head}'\n"
        (folder / "versions/9999.py").write_text(f"{script}def upgrade():\n " + "\n ".join(lines))
        monkeypatch.setattr("bot.store.migrate.resources.files", lambda _: folder)

    return add


async def test_the_migrations_and_the_tables_agree(database):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), metadata)

    assert await database.read(differences) == []


async def test_a_failed_migration_leaves_the_old_database_whole(url, next_release):
    await run(url, GUILD, DRAFT)
    before = await dump_at(url)
    next_release(
        "op.execute('CREATE TABLE omens (id INTEGER)')",
        "op.execute('DELETE FROM drafts')",
        "op.execute('SELECT no_such_thing')",
    )
    with pytest.raises(CannotOpen, match="left as it was"):
        await migrate(url)
    assert await dump_at(url) == before
    assert "omens" not in await write_at(url, lambda c: inspect(c).get_table_names())


async def test_a_migration_that_orphans_rows_is_rolled_back(url, next_release):
    await run(url, GUILD, DRAFT)
    next_release("op.execute('DELETE FROM guilds')")
    with pytest.raises(CannotOpen, match="left as it was"):
        await migrate(url)
    assert (await dump_at(url))["guilds"]


async def test_a_migration_may_rebuild_a_parent_table(url, next_release):
    await run(url, GUILD, DRAFT)
    next_release(
        "with op.batch_alter_table('guilds') as t: t.alter_column('settings', nullable=True)"
    )
    before = await dump_at(url)
    await migrate(url)
    assert await dump_at(url) == before


async def test_a_database_from_a_newer_release_is_refused(url):
    await run(url, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(CannotOpen, match=r"newer release.*upgrade the bot"):
        await migrate(url)


async def test_migrating_again_changes_nothing(url):
    await run(url, GUILD)
    await migrate(url)
    assert len((await dump_at(url))["guilds"]) == 1


async def test_the_first_release_is_migrated_alike_on_postgresql(postgres_url, sqlite_url):
    for url in (postgres_url, sqlite_url):
        await install_release(url, FIRST_RELEASE)
        await migrate(url)
    on_postgres = await dump_at(postgres_url)
    assert on_postgres == await dump_at(sqlite_url)
    assert {row["campaign_id"] for row in on_postgres["entries"]} == {0}


async def test_a_failed_migration_leaves_no_copy(migrated_sqlite_url, next_release, tmp_path):
    next_release("op.execute('SELECT no_such_thing')")
    with pytest.raises(CannotOpen, match="left as it was"):
        await migrate(migrated_sqlite_url)
    assert [file.name for file in tmp_path.glob("grunt.db*")] == ["grunt.db"]


@pytest.mark.parametrize("release", RELEASES[:2], ids=lambda folder: folder.name)
async def test_a_named_battle_under_way_goes_on_in_round_1(empty_url, release):
    url = empty_url
    await install_release(url, release)
    await migrate(url)
    rows = (await dump_at(url))["battles"]
    row = next(row for row in rows if row["state"].get("named") and not row["over"])
    game = Game(Database(url), SeededDice(1))
    gm = Caller(interaction_id=None, guild_id=row["guild_id"], channel_id=1, user_id=1)
    try:
        view = await battles.status(row["id"])(game, gm)
        assert (view.fight.round, view.fight.named, view.fight.acted) == (1, True, frozenset())
        assert [sheet.id for sheet in view.fighters] == row["state"]["roster"]
        assert (await turns.next_round(row["id"], 1)(game, gm)).now.battle.round == 2
    finally:
        await game.database.close()
