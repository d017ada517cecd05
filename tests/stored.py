"""Looking straight at what is stored."""

import sqlite3
from functools import lru_cache
from pathlib import Path

import orjson
from sqlalchemy import NullPool, create_engine, select

from bot.play.core.caller import Caller
from bot.play.matches import matches
from bot.store.engines import is_sqlite
from bot.store.schema import metadata

FIRST_RELEASE = Path(__file__).parent / "fixtures/released/1.0.0"
_ALL_ROWS = {
    table.name: select(table).order_by(*table.primary_key) for table in metadata.sorted_tables
}


async def dump(database, *, only=metadata.tables, without=()):
    """Every row, by table."""

    def rows(connection):
        return {
            name: _as_dicts(connection.execute(statement))
            for name, statement in _ALL_ROWS.items()
            if name in only and name not in without
        }

    if not is_sqlite(database.url):
        return await database.read(rows)
    # Tests look thousands of times, and aiosqlite changes threads for each table.
    with _plain_engine(database.url).connect() as connection:
        connection.exec_driver_sql("BEGIN")
        return rows(connection)


def _as_dicts(result):
    """Several times as quick as `result.mappings()`."""
    columns = list(result.keys())
    return [dict(zip(columns, row, strict=True)) for row in result.all()]


@lru_cache(maxsize=2)
def _plain_engine(url):
    return create_engine(
        url.set(drivername="sqlite"), poolclass=NullPool, json_deserializer=orjson.loads
    )


async def outcome(room, card):
    """How the match on this card stands."""
    gm = Caller(interaction_id=0, guild_id=room.guild.id, channel_id=room.channel.id, user_id=0)
    return (await matches.load(card.number)(room.env.bot.game, gm)).outcome


class Snapshot:
    """A SQLite database as it is now, to go back to."""

    def __init__(self, url):
        self._live, self._copy = sqlite3.connect(url.database), sqlite3.connect(":memory:")
        self._live.backup(self._copy)
        self._version = self._data_version()

    def _data_version(self):
        return self._live.execute("PRAGMA data_version").fetchall()

    def is_untouched(self):
        """Whether the bot has committed nothing since. This is far quicker than comparing rows."""
        return self._data_version() == self._version

    def restore(self):
        if not self.is_untouched():
            self._version = self._data_version()
            self._copy.backup(self._live)

    def close(self):
        self._live.close()
        self._copy.close()
