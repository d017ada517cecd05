"""Looking straight at what is stored."""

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
            name: [dict(row) for row in connection.execute(statement).mappings()]
            for name, statement in _ALL_ROWS.items()
            if name in only and name not in without
        }

    if not is_sqlite(database.url):
        return await database.read(rows)
    # Tests look thousands of times, and aiosqlite changes threads for each table.
    with _plain_engine(database.url).connect() as connection:
        connection.exec_driver_sql("BEGIN")
        return rows(connection)


@lru_cache(maxsize=2)
def _plain_engine(url):
    return create_engine(
        url.set(drivername="sqlite"), poolclass=NullPool, json_deserializer=orjson.loads
    )


async def outcome(room, card):
    """How the match on this card stands."""
    gm = Caller(interaction_id=0, guild_id=room.guild.id, channel_id=room.channel.id, user_id=0)
    return (await matches.load(card.number)(room.env.bot.game, gm)).outcome
