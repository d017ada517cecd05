"""Which guilds still have the bot. These are the only queries that span guilds."""

from datetime import datetime

from sqlalchemy import Connection, delete, select, update

from bot.store.erasure import Erasure
from bot.store.schema import drafts, guilds

# In place of the time at which a guild left, once its data is gone.
FORGOTTEN = 0


def departures(connection: Connection) -> dict[int, int | None]:
    """Every stored guild, and when it was seen to have removed the bot."""
    return {
        row.id: row.left_at for row in connection.execute(select(guilds.c.id, guilds.c.left_at))
    }


def set_departure(connection: Connection, guild_id: int, at: datetime | None) -> None:
    left_at = int(at.timestamp()) if at else None
    connection.execute(update(guilds).where(guilds.c.id == guild_id).values(left_at=left_at))


def forget(connection: Connection, guild_id: int, left_before: datetime) -> bool:
    """Erase a guild, unless it has come back in the meantime."""
    due = (guilds.c.id == guild_id, guilds.c.left_at <= int(left_before.timestamp()))
    if connection.execute(select(guilds.c.id).where(*due).with_for_update()).first() is None:
        return False
    Erasure(connection, guild_id).clear()
    # The count of entries stays, so that an old button can never name a new entry.
    connection.execute(update(guilds).where(*due).values(settings={}, left_at=FORGOTTEN))
    return True


def expire_drafts(connection: Connection, now: datetime) -> None:
    connection.execute(delete(drafts).where(drafts.c.expires_at <= int(now.timestamp())))
