"""Telling a database that is only locked, full or out of reach from a fault of our own."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

_LOCK_NOT_AVAILABLE = "55P03"
# SQLSTATE classes: connection, rollback, resources, not in the right state, shutdown.
_TEMPORARY_STATES = ("08", "40", "53", "55", "57")
_TEMPORARY_SQLITE = ("LOCKED", "FULL", "IOERR", "READONLY", "CANTOPEN")


class Unavailable(Exception):
    """The database is locked, full or out of reach, and nothing was written."""


class Locked(Unavailable):
    """Another program holds a lock, so it is worth trying again."""


@contextmanager
def temporary_faults() -> Iterator[None]:
    try:
        yield
    except (OSError, exc.TimeoutError) as error:
        raise Unavailable(repr(error)) from error
    except Exception as error:
        cause = getattr(error, "orig", error)
        state = str(getattr(cause, "sqlstate", ""))
        name = getattr(cause, "sqlite_errorname", "").removeprefix("SQLITE_")
        if state == _LOCK_NOT_AVAILABLE or name.startswith("BUSY"):
            raise Locked(str(cause)) from error
        # psycopg's failure to connect has no SQLSTATE, as no server was there to give one.
        unreached = isinstance(error, exc.OperationalError) and state == "None"
        lost = unreached or getattr(error, "connection_invalidated", False)
        if lost or state.startswith(_TEMPORARY_STATES) or name.startswith(_TEMPORARY_SQLITE):
            raise Unavailable(str(cause)) from error
        raise
