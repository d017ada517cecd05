"""Bringing a database up to this release, all or nothing."""

import sqlite3
from importlib import resources

from sqlalchemy import URL, Connection, func, inspect, select

from bot.store.engines import CannotOpen, async_engine, is_sqlite, sqlite_path
from bot.store.sqlite_checks import check_sqlite

_ADVISORY_LOCK = int.from_bytes(b"GRUNT")


async def migrate(url: URL) -> None:
    engine = async_engine(url, migrating=True)
    place = url.database if is_sqlite(url) else f"{url.database} on {url.host or 'this machine'}"
    try:
        if is_sqlite(url):
            check_sqlite(sqlite_path(url))
            sqlite_path(url).parent.mkdir(parents=True, exist_ok=True)
            # If aiosqlite cannot open the file, its thread may outlive the loop, with a traceback.
            sqlite3.connect(sqlite_path(url)).close()
        async with engine.begin() as connection:
            await connection.run_sync(_upgrade)
    except CannotOpen:
        raise
    except Exception as error:  # noqa: BLE001 - each driver has errors of its own
        raise CannotOpen(
            f"Cannot open the database {place} ({reason_for(error)}): "
            "check DATABASE_URL, and that the bot may write there."
        ) from None
    finally:
        await engine.dispose()


def _upgrade(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
    scripts = resources.files("migrations")
    names = (script.name for script in scripts.joinpath("versions").iterdir())
    known = sorted((name[:4] for name in names if name[:4].isdecimal()), reverse=True)
    current = None
    if inspect(connection).has_table("alembic_version"):
        current = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if current == known[0]:
        # This changes nothing, but a read-only database refuses it.
        connection.exec_driver_sql("DELETE FROM alembic_version WHERE 1 = 0")
        return
    if current is not None and current not in known:
        raise CannotOpen(
            f"The database is from a newer release of grunt-bot (version {current}; this release "
            f"knows up to {known[0]}): upgrade the bot, or restore an older backup."
        )
    # Imported only when needed, since it would keep a tenth of the bot's memory for good.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
        if connection.dialect.name == "sqlite":
            _check_foreign_keys(connection)
    except Exception as error:  # noqa: BLE001
        raise CannotOpen(
            f"Upgrading the database failed ({reason_for(error)}), and it was left as it was: "
            "fix the cause, or go back to the release before."
        ) from None


def _check_foreign_keys(connection: Connection) -> None:
    if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise ValueError(f"a row of {broken[0]} has lost its row of {broken[2]}")


def reason_for(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0] or type(error).__name__
