"""A bot and its stand-in, on a database that has been filled beforehand."""

import asyncio
import io
import os
import shutil
import sqlite3
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, redirect_stderr
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import Any

from sqlalchemy import URL, text

from bot.store.copy import copy
from bot.store.engines import async_engine, database_url
from tools.campaign import repeat_entry
from tools.loopback.process import BotProcess, until
from tools.loopback.standin import GUILD, PLAYER, Exchange, StandIn

POSTGRES = os.environ.get("GRUNT_TEST_POSTGRES", "")
PLAYERS = 300
GUILDS = [GUILD + (n << 22) for n in range(1000)]
CHECK = {"ability": "knit"}


@dataclass
class Rig:
    discord: StandIn
    bot: BotProcess
    url: URL
    # Taking turns keeps every player under the rate limit.
    players: Iterator[int] = field(default_factory=lambda: cycle(range(PLAYER, PLAYER + PLAYERS)))

    def command(
        self, name: str, options: dict[str, Any] | None = None, user: int = 0, guild: int = GUILD
    ) -> Exchange:
        user = user or next(self.players)
        return self.discord.command(name, options, user=user, guild=guild, gm=True)

    def click(self, card: Exchange, label: str) -> Exchange:
        """By whoever asked for the card."""
        user, guild = int(card.payload["member"]["user"]["id"]), int(card.payload["guild_id"])
        return self.discord.click(card.control(label), user=user, guild=guild, gm=True)

    async def ask(self, exchange: Exchange, expected: str) -> Exchange:
        await self.discord.ask(exchange, 600)
        try:
            await until(lambda: expected in exchange.text, 30)
        except TimeoutError:
            raise RuntimeError(f"expected {expected!r} in {exchange.text[:2000]}") from None
        return exchange

    async def count_entries(self) -> int:
        engine = async_engine(self.url)
        async with engine.connect() as connection:
            count = await connection.scalar(text("SELECT count(*) FROM entries"))
        await engine.dispose()
        return int(count)


def sqlite_in(folder: Path) -> URL:
    return database_url(f"sqlite:///{folder}/data/grunt.db")


@asynccontextmanager
async def rig(
    folder: Path, module: str = "bot.cli", guilds: int = 1, *, on_postgres: bool = False
) -> AsyncIterator[Rig]:
    """On PostgreSQL it gets a copy of the folder's database."""
    folder.mkdir(exist_ok=True)
    async with AsyncExitStack() as stack:
        url = sqlite_in(folder)
        if on_postgres:
            url = await stack.enter_async_context(_postgres_copy(url))
        discord = await stack.enter_async_context(StandIn(GUILDS[:guilds]))
        process = BotProcess(
            discord, folder, module=module, DATABASE_URL=url.render_as_string(False)
        )
        bot = await stack.enter_async_context(process)
        await asyncio.sleep(3)  # discord.py waits two seconds for its guilds
        yield Rig(discord, bot, url)
        if "Traceback" in bot.log:
            raise RuntimeError(bot.log)
        await bot.stop()


@asynccontextmanager
async def _postgres_copy(source: URL) -> AsyncIterator[URL]:
    name, server = f"grunt_bench_{uuid.uuid4().hex}", database_url(POSTGRES)
    engine = async_engine(server, migrating=True)
    async with engine.connect() as connection:
        await connection.execution_options(isolation_level="AUTOCOMMIT")
        await connection.execute(text(f"CREATE DATABASE {name}"))
        try:
            with redirect_stderr(io.StringIO()):  # its progress bars
                await copy(source, server.set(database=name))
            yield server.set(database=name)
        finally:
            await connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    await engine.dispose()


async def seed(folder: Path) -> None:
    """300 heroes with 99 blessings each, so that every check changes a sheet."""
    async with rig(folder) as r:
        for n in range(PLAYERS):
            name = f"Hero {n}"
            await r.ask(r.command("hero pregen", {"template": "Eteus", "name": name}), name)
            gift = {"character": name, "what": "blessings", "amount": 99}
            await r.ask(r.command("gm adjust", gift, PLAYER + n), "99")
        await r.ask(r.command("check", CHECK), "blessings")


SEEDED_ENTRIES = 2 * PLAYERS + 1


def grown(seeded: Path, name: str, times: dict[int, int], entry: int = SEEDED_ENTRIES) -> Path:
    """A copy, with so many more copies of one check in each of these guilds."""
    folder = shutil.copytree(seeded, seeded.with_name(name))
    if times:
        repeat_entry(str(folder / "data/grunt.db"), GUILD, entry, times)
    return folder


def count_entries(folder: Path) -> int:
    with closing(sqlite3.connect(folder / "data/grunt.db")) as db:
        return int(db.execute("SELECT count(*) FROM entries").fetchone()[0])
