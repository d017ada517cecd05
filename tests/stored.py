"""Looking straight at what is stored."""

from pathlib import Path

from sqlalchemy import select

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
