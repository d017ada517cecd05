"""Looking straight at what is stored."""

from sqlalchemy import select

from bot.store.schema import metadata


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
