"""Alembic's entry point: on the bot's own connection, or from the alembic command."""

import asyncio

from alembic import context
from sqlalchemy import Connection

from bot.settings import Environment
from bot.store.engines import async_engine, database_url
from bot.store.schema import metadata


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    context.run_migrations()


async def connect_and_run() -> None:
    engine = async_engine(database_url(Environment().database_url), migrating=True)
    async with engine.begin() as connection:
        await connection.run_sync(run)
    await engine.dispose()


if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    asyncio.run(connect_and_run())
