"""Bringing a database up to this release, all or nothing."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import resources
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, func, inspect, select

from bot.store.engines import CannotOpen, async_engine, is_sqlite, sqlite_path
from bot.store.sqlite.checks import check_sqlite, require_unused
from bot.store.sqlite.copies import UPGRADE_COPY_DAYS, end_upgrade, keep_before_upgrade

_ADVISORY_LOCK = int.from_bytes(b"GRUNT")


log = logging.getLogger(__name__)


async def migrate(url: URL) -> None:
    """Upgrade the database if it is older than this release, or make it if there is none."""
    engine = async_engine(url, migrating=True)
    way_back: AbstractContextManager[None]
    if is_sqlite(url):
        place, way_back = url.database, _way_back(sqlite_path(url))
    else:
        place, way_back = f"{url.database} on {url.host or 'this machine'}", nullcontext()
    try:
        with way_back:
            async with engine.begin() as connection:
                await connection.run_sync(upgrade)
    except CannotOpen:
        raise
    except Exception as error:  # noqa: BLE001 - each driver has errors of its own
        raise CannotOpen(
            f"Cannot open the database {place} ({reason_for(error)}): "
            "check DATABASE_URL, and that the bot may write there."
        ) from None
    finally:
        await engine.dispose()


@contextmanager
def _way_back(path: Path) -> Iterator[None]:
    """Check a SQLite database and, if it is about to be upgraded, keep a copy of it."""
    check_sqlite(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with create_engine(
        URL.create("sqlite", database=str(path)), poolclass=NullPool
    ).connect() as db:
        version = version_of(db)
    if version in (None, _known_versions()[-1]):
        yield
        end_upgrade(path)  # one may have been killed just after its commit
        return
    require_unused(path, "start this release")
    kept = keep_before_upgrade(path)
    try:
        yield
    except Exception:
        kept.unlink()  # the database is as it was
        end_upgrade(path)
        raise
    end_upgrade(path)
    log.warning(
        "Upgraded the database. The old one is kept for %d days as %s", UPGRADE_COPY_DAYS, kept
    )


def _known_versions() -> list[str]:
    names = (script.name for script in resources.files("migrations").joinpath("versions").iterdir())
    return sorted(name[:4] for name in names if name[:4].isdecimal())


def version_of(connection: Connection) -> str | None:
    """The latest migration that a database has had. One from a newer release is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    version = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if version not in (None, *_known_versions()):
        raise CannotOpen(
            f"The database is from a newer release of grunt-bot (version {version}; this release "
            f"knows up to {_known_versions()[-1]}): upgrade the bot, or restore an older backup."
        )
    return version


def upgrade(connection: Connection, to: str = "head") -> None:
    """Run the migrations that are due, inside the connection's transaction."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
    if version_of(connection) == _known_versions()[-1]:
        # This changes nothing, but a read-only database refuses it.
        connection.exec_driver_sql("DELETE FROM alembic_version WHERE 1 = 0")
        return
    # Imported only when needed, since it would keep a tenth of the bot's memory for good.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resources.files("migrations")).replace("%", "%%"))
    try:
        command.upgrade(config, to)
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
