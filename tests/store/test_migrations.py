import shutil
import sqlite3
from contextlib import closing
from importlib import resources

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData, create_engine, inspect, text

from bot.store.database import Database
from bot.store.engines import CannotOpen, database_url
from bot.store.migrate import migrate
from bot.store.schema import metadata
from tests.stored import FIRST_RELEASE, dump

GUILD = "INSERT INTO guilds (id, last_entry, settings) VALUES (1, 0, '{}')"
DRAFT = "INSERT INTO drafts (guild_id, user_id, expires_at, body) VALUES (1, 1, 1, '{}')"


async def run(database, *statements):
    for statement in statements:
        await database.write(1, lambda connection, sql=statement: connection.execute(text(sql)))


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


async def test_a_failed_migration_leaves_the_old_database_whole(database, url, next_release):
    await run(database, GUILD, DRAFT)
    before = await dump(database)
    next_release(
        "op.execute('CREATE TABLE omens (id INTEGER)')",
        "op.execute('DELETE FROM drafts')",
        "op.execute('SELECT no_such_thing')",
    )
    with pytest.raises(CannotOpen, match="left as it was"):
        await migrate(url)
    assert await dump(database) == before
    assert "omens" not in await database.read(lambda c: inspect(c).get_table_names())


async def test_a_migration_that_orphans_rows_is_rolled_back(database, url, next_release):
    await run(database, GUILD, DRAFT)
    next_release("op.execute('DELETE FROM guilds')")
    with pytest.raises(CannotOpen, match="left as it was"):
        await migrate(url)
    assert (await dump(database))["guilds"]


async def test_a_migration_may_rebuild_a_parent_table(database, url, next_release):
    await run(database, GUILD, DRAFT)
    next_release(
        "with op.batch_alter_table('guilds') as t: t.alter_column('settings', nullable=True)"
    )
    before = await dump(database)
    await migrate(url)
    assert await dump(database) == before


async def test_a_database_from_a_newer_release_is_refused(database, url):
    await run(database, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(CannotOpen, match=r"newer release.*upgrade the bot"):
        await migrate(url)


async def test_migrating_again_changes_nothing(database, url):
    await run(database, GUILD)
    await migrate(url)
    assert len((await dump(database))["guilds"]) == 1


async def test_a_url_as_hosting_services_write_it(postgres_url):
    given = postgres_url.set(drivername="postgres").render_as_string(False) + "?sslmode=prefer"
    await migrate(database_url(given))
    database = Database(postgres_url)
    assert (await dump(database))["guilds"] == []
    await database.close()


async def test_the_first_release_is_migrated_alike_on_postgresql(postgres_url, sqlite_url):
    """Its fixture is SQLite's, so the rows are put into that release's tables on PostgreSQL."""
    with closing(sqlite3.connect(sqlite_url.database)) as db:
        db.executescript((FIRST_RELEASE / "database.sql").read_text("utf-8"))
    source = create_engine(sqlite_url.set(drivername="sqlite"))

    def as_released(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(resources.files("migrations")))
        command.upgrade(config, "0001")
        tables = MetaData()
        tables.reflect(source, only=lambda name, _: name != "alembic_version")
        with source.connect() as released:
            for table in tables.sorted_tables:
                connection.execute(
                    table.insert(), released.execute(table.select()).mappings().all()
                )

    databases = [Database(postgres_url), Database(sqlite_url)]
    await databases[0].write(0, as_released)
    source.dispose()
    for url in (postgres_url, sqlite_url):
        await migrate(url)
    on_postgres, on_sqlite = [await dump(each) for each in databases]
    for each in databases:
        await each.close()
    assert on_postgres == on_sqlite
    assert {row["campaign_id"] for row in on_postgres["entries"]} == {0}
