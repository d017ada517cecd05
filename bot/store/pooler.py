"""Connecting to PostgreSQL, whether directly or through a pooler such as PgBouncer.

A pooler refuses most start-up parameters, and may give each transaction another session. So behind
one, nothing is kept in the session: no setting, and no prepared statement.
"""

from typing import Any

from sqlalchemy import Connection, Dialect, Engine, event

_NO_PREPARED_STATEMENTS = {"statement_cache_size": 0, "prepared_statement_cache_size": 0}


def adapt_to_pooler(engine: Engine, lock_wait_ms: int | None) -> None:
    """The first connection finds out whether there is a pooler."""
    pooled: bool | None = None

    @event.listens_for(engine, "do_connect")
    def connect(dialect: Dialect, _record: Any, _args: Any, given: dict[str, Any]) -> Any:
        nonlocal pooled
        if pooled is None:
            probe: Any = dialect.connect(**(given | _NO_PREPARED_STATEMENTS))
            try:
                pooled = probe.run_async(_is_pooled)
            finally:
                probe.close()
        if pooled:
            return dialect.connect(**(given | _NO_PREPARED_STATEMENTS))
        settings = {"lock_timeout": str(lock_wait_ms)} if lock_wait_ms else {}
        return dialect.connect(**given, server_settings=settings)

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        if pooled and lock_wait_ms:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = {lock_wait_ms}")


async def _is_pooled(connection: Any) -> bool:
    """A pooler makes up the process id that it gives a client on connecting."""
    async with connection.transaction():
        real_id = await connection.fetchval("SELECT pg_backend_pid()")
    return bool(real_id != connection.get_server_pid())
