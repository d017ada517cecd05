"""A bot and its stand-in, on a database that has been filled beforehand."""

import asyncio
import io
import os
import shutil
import sqlite3
import uuid
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    closing,
    redirect_stderr,
)
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import Any

from sqlalchemy import URL, text

from bot.store.copy import copy
from bot.store.engines import async_engine, database_url
from tools.campaign import repeat_entry
from tools.loopback.channels import StandInWithChannels
from tools.loopback.limits import MENU, parts_of
from tools.loopback.process import BotProcess
from tools.loopback.standin import GUILD, PLAYER, Exchange, StandIn

ROOT = Path(__file__).parents[2]
POSTGRES = os.environ.get("GRUNT_TEST_POSTGRES", "")
PLAYERS = 300
GUILDS = [GUILD + (n << 22) for n in range(1000)]
CHECK = {"ability": "knit"}
CHECKS_IN_A_TURN = 50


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
        return self._use(card, card.control(label))

    def pick(self, card: Exchange, label: str) -> Exchange:
        """From the card's menu, by whoever asked for the card."""
        [menu] = [part for part in parts_of(card.messages[-1]) if part["type"] == MENU]
        [value] = [each["value"] for each in menu["options"] if each["label"] == label]
        exchange = self._use(card, menu["custom_id"])
        exchange.payload["data"] |= {"component_type": MENU, "values": [value]}
        return exchange

    def _use(self, card: Exchange, custom_id: str) -> Exchange:
        user, guild = int(card.payload["member"]["user"]["id"]), int(card.payload["guild_id"])
        exchange = self.discord.click(custom_id, user=user, guild=guild, gm=True)
        if isinstance(self.discord, StandInWithChannels):
            # Or the bot would take it for a click on an old copy of the card, which is other work.
            answer = self.discord.answer_to(card)
            for message in filter(None, [answer.original, *answer.posted]):
                if any(part["custom_id"] == custom_id for part in message.controls):
                    exchange.payload["message"] = message.payload()
        return exchange

    async def ask(self, exchange: Exchange, expected: str, messages: int = 1) -> Exchange:
        """Send it, and wait for so many messages, and for these words."""
        await self.discord.ask(exchange, 600)
        try:
            while len(exchange.messages) < messages or expected not in exchange.text:
                exchange.answered.clear()
                await asyncio.wait_for(exchange.answered.wait(), 30)
        except TimeoutError:
            raise RuntimeError(f"expected {expected!r} in {exchange.text[:2000]}") from None
        return exchange

    async def seconds_spent(self) -> float:
        """The bot's processor time, once it has done what follows its last answer."""
        before = None
        while before != (now := self.bot.processor_seconds()):
            before = now
            await asyncio.sleep(0.01)
        return now

    async def cost_of_a_check(self, expected: str = "blessings · #") -> float:
        """One short turn of checks. Returns the processor time of each."""
        began = await self.seconds_spent()
        for _ in range(CHECKS_IN_A_TURN):
            await self.ask(self.command("check", CHECK), expected)
        return (await self.seconds_spent() - began) / CHECKS_IN_A_TURN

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
    folder: Path,
    module: str = "bot.cli",
    guilds: int = 1,
    *,
    code: Path = ROOT,
    on_postgres: bool = False,
    stand_in: type[StandIn] = StandInWithChannels,
) -> AsyncIterator[Rig]:
    """Run the bot that is in `code`. On PostgreSQL it gets a copy of the folder's database."""
    folder.mkdir(exist_ok=True)
    async with AsyncExitStack() as stack:
        url = sqlite_in(folder)
        if on_postgres:
            url = await stack.enter_async_context(_postgres_copy(url))
        discord = await stack.enter_async_context(stand_in(guilds=GUILDS[:guilds]))
        settings = {"DATABASE_URL": url.render_as_string(False), "PYTHONPATH": str(code)}
        process = BotProcess(discord, folder, module=module, **settings)
        bot = await stack.enter_async_context(process)
        await asyncio.sleep(3)  # discord.py waits two seconds for its guilds
        yield Rig(discord, bot, url)
        # A floor logs one for each answer that comes too late, which a burst may well cause.
        if module == "bot.cli" and "Traceback" in bot.log:
            raise RuntimeError(bot.log)
        await bot.stop()


@asynccontextmanager
async def side_by_side(
    rigs: Mapping[str, AbstractAsyncContextManager[Rig]],
) -> AsyncIterator[dict[str, Rig]]:
    """Start several at once."""
    async with AsyncExitStack() as stack:
        async with asyncio.TaskGroup() as group:
            starts = {
                name: group.create_task(stack.enter_async_context(each))
                for name, each in rigs.items()
            }
        yield {name: start.result() for name, start in starts.items()}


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


async def seed(folder: Path, code: Path = ROOT) -> None:
    """300 heroes with 99 blessings each, so that every check changes a sheet."""
    async with rig(folder, code=code) as r:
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
