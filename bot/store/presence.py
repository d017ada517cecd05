"""Which guilds still have the bot, and what is due. These are the only queries that span guilds."""

from datetime import datetime

from sqlalchemy import Connection, delete, select, update

from bot.store.campaigns import Place
from bot.store.erasure import Erasure
from bot.store.guild import GuildStore
from bot.store.schema import drafts, erasures, guilds
from bot.store.scoped import Scope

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
    """Begin to erase a guild, unless it has come back in the meantime."""
    due = (guilds.c.id == guild_id, guilds.c.left_at <= int(left_before.timestamp()))
    if not connection.execute(update(guilds).where(*due).values(left_at=FORGOTTEN)).rowcount:
        return False
    GuildStore.to_read(connection, guild_id, Place()).start_afresh(left_before)
    return True


def erasures_due(connection: Connection, now: datetime) -> list[Erasure]:
    due = select(erasures).where(erasures.c.due_at <= int(now.timestamp()))
    return [
        Erasure(row.id, Scope(row.guild_id, row.campaign_id), row.user_id)
        for row in connection.execute(due.order_by(erasures.c.id))
    ]


def expire_drafts(connection: Connection, now: datetime) -> None:
    connection.execute(delete(drafts).where(drafts.c.expires_at <= int(now.timestamp())))
