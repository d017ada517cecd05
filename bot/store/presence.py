"""Which guilds have removed the bot, and what is due. These queries span guilds.

A removal is known only of a guild that was seen to have the bot user. One that added the commands
alone says nothing when it drops them, so its game is kept.
"""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from bot.store.campaigns import Place
from bot.store.erasure import Erasure
from bot.store.guild import GuildStore
from bot.store.schema import drafts, erasures, guilds
from bot.store.scoped import Scope


class Presence(NamedTuple):
    has_bot_user: bool = False
    # For how long the bot has run since this guild removed it.
    seconds_removed: int | None = None


MEMBER, COMMANDS_ONLY, JUST_REMOVED = Presence(True), Presence(False), Presence(False, 0)
_PRESENCES = select(guilds.c.id, guilds.c.has_bot_user, guilds.c.seconds_removed)


def presences(connection: Connection) -> dict[int, Presence]:
    return {guild_id: Presence(*rest) for guild_id, *rest in connection.execute(_PRESENCES)}


def set_presence(
    connection: Connection, guild_id: int, new: Presence, old: Presence | None = None
) -> bool:
    """With `old`, it is set only if it is still that. Returns whether it was set."""
    this = update(guilds).where(guilds.c.id == guild_id)
    if old:
        this = this.filter_by(**old._asdict())
    return connection.execute(this.values(new._asdict())).rowcount > 0


def forget(connection: Connection, guild_id: int, old: Presence) -> bool:
    """Begin to erase a guild, unless it has come back in the meantime."""
    if is_still_gone := set_presence(connection, guild_id, COMMANDS_ONLY, old):
        GuildStore.to_read(connection, guild_id, Place()).start_afresh()
    return is_still_gone


def erasures_due(connection: Connection, now: datetime) -> list[Erasure]:
    due = select(erasures).where(erasures.c.due_at <= int(now.timestamp()))
    return [
        Erasure(row.id, Scope(row.guild_id, row.campaign_id), row.user_id)
        for row in connection.execute(due.order_by(erasures.c.id))
    ]


def expire_drafts(connection: Connection, now: datetime) -> None:
    connection.execute(delete(drafts).where(drafts.c.expires_at <= int(now.timestamp())))
