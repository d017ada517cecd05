"""`grunt-bot run`: from a migrated database to a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

import aiohttp
import discord
from discord import app_commands

from bot.app import GruntBot
from bot.play.core.game import Game
from bot.play.core.host_links import HostLinks
from bot.settings import HOW_TO_LOG_IN, Environment
from bot.store.database import Database
from bot.store.engines import database_url
from bot.store.migrate import migrate

log = logging.getLogger(__name__)

# sysexits.h's EX_CONFIG: starting again will not help, and a supervisor can be told so.
MISCONFIGURED = 78
DRAIN_SECONDS = 25
# Discord resets a token after 1,000 logins in a day, so a crash must not be retried faster.
CRASH_PAUSE_SECONDS = 90


class CannotStart(Exception):
    """One line for the operator."""


async def serve(environment: Environment) -> int:
    if not environment.token:
        raise CannotStart(f"There is no DISCORD_TOKEN: {HOW_TO_LOG_IN}")
    # Long work is done on other threads. By default each would keep the event loop waiting 5 ms
    # at a time, and one command needs dozens of turns.
    sys.setswitchinterval(0.0005)
    stop = asyncio.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels the task instead
            asyncio.get_running_loop().add_signal_handler(signal_number, stop.set)

    url = database_url(environment.database_url)
    await migrate(url)
    database = Database(url)
    bot = GruntBot(
        Game(database, links=_links(environment)),
        shard_count=environment.shard_count,
        shard_ids=environment.shard_ids,
    )
    try:
        async with bot:
            return await _run(bot, environment.token, stop)
    finally:
        await database.close()


def _links(environment: Environment) -> HostLinks:
    urls = (environment.contact_url, environment.privacy_url)
    return HostLinks(*(str(url) if url else None for url in urls))


async def _run(bot: GruntBot, token: str, stop: asyncio.Event) -> int:
    try:
        await bot.login(token)
    except (discord.LoginFailure, ValueError):
        raise CannotStart(f"Discord rejected DISCORD_TOKEN: {HOW_TO_LOG_IN}") from None
    except app_commands.CommandSyncFailure as error:
        log.error("Discord rejected the list of commands, which is a fault of the bot: %s", error)
        return MISCONFIGURED
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.error("Cannot log in to Discord (%s): check the network, and start again.", error)
        return 1

    # All that is loaded by now is here for good, and a full collection need not look at it again.
    gc.freeze()
    connection, stopping = asyncio.create_task(bot.connect()), asyncio.create_task(stop.wait())
    await asyncio.wait([connection, stopping], return_when=asyncio.FIRST_COMPLETED)
    if not stop.is_set():
        log.error(
            "Lost Discord for good (%r). Exiting in %d seconds.",
            connection.exception(),
            CRASH_PAUSE_SECONDS,
        )
        await asyncio.wait([stopping], timeout=CRASH_PAUSE_SECONDS)
        return 1
    log.info("Stopping, with %d commands to finish", len(bot.traffic.in_flight))
    with suppress(TimeoutError):
        await asyncio.wait_for(bot.traffic.drain(), DRAIN_SECONDS)
    await bot.close()
    connection.cancel()
    return 0
