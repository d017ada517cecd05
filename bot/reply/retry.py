"""Trying a request again when its connection drops, which discord.py does not do on Linux."""

import asyncio
from collections.abc import Awaitable, Callable

import aiohttp
import discord

NETWORK_ERRORS = (aiohttp.ClientError, OSError)
SEND_ERRORS = (discord.HTTPException, *NETWORK_ERRORS)

# In seconds, and short: a first answer has only three.
_PAUSES = (0, 0.5)


async def with_retries(request: Callable[[], Awaitable[object]]) -> None:
    for pause in _PAUSES:
        try:
            await request()
        except NETWORK_ERRORS:
            await asyncio.sleep(pause)
        else:
            return
    await request()


def describe(error: Exception) -> str:
    """Only the kind of a network error: its text may hold the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
