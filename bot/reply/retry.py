"""Bounding a request, and trying it again when its connection drops. discord.py does neither."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

# A TimeoutError is an OSError.
NETWORK_ERRORS = (aiohttp.ClientError, OSError)
SEND_ERRORS = (discord.HTTPException, *NETWORK_ERRORS)
SEND_SECONDS = 30
UPLOAD_SECONDS = 180
# In seconds, and short: a first answer has only three.
_PAUSES = (0, 0.5)


async def bounded(request: Awaitable[T], seconds: float = SEND_SECONDS) -> T:
    async with asyncio.timeout(seconds):
        return await request


async def with_retries(
    request: Callable[[], Awaitable[object]], seconds: float = SEND_SECONDS
) -> None:
    async with asyncio.timeout(seconds):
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
