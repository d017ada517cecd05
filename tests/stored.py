"""Looking straight at what is stored."""

from pathlib import Path

from sqlalchemy import select

from bot.play.core.caller import Caller
from bot.play.matches import matches
from bot.store.schema import metadata

FIRST_RELEASE = Path(__file__).parent / "fixtures/released/1.0.0"


async def dump(database, *, without=()):
    """Every row of every table."""

    def rows(connection):
        return {
            table.name: [
                dict(row)
                for row in connection.execute(select(table).order_by(*table.primary_key)).mappings()
            ]
            for table in metadata.sorted_tables
            if table.name not in without
        }

    return await database.read(rows)


async def outcome(room, card):
    """How the match on this card stands."""
    gm = Caller(interaction_id=0, guild_id=room.guild.id, channel_id=room.channel.id, user_id=0)
    return (await matches.load(card.number)(room.env.bot.game, gm)).outcome
