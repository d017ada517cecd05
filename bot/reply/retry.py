"""Bounding a request, and trying it again when it fails in passing. discord.py does neither."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from http import HTTPStatus
from typing import Any, TypeVar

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

# The event loop itself keeps only a weak reference to a task.
_unfinished: set[asyncio.Task[Any]] = set()


async def bounded(request: Awaitable[T], seconds: float = SEND_SECONDS) -> T:
    """Cancel it after this long. For the bot user's requests, use `left_to_finish` instead."""
    async with asyncio.timeout(seconds):
        return await request


async def left_to_finish(request: Coroutine[Any, Any, T], seconds: float) -> T:
    """Stop waiting for it after this long, but never cancel it.

    A request that is cancelled while discord.py waits out a global rate limit leaves that limit
    on for good, and no request of the bot user would ever be sent again.
    """
    task = asyncio.create_task(request)
    _unfinished.add(task)
    task.add_done_callback(_forget)
    await asyncio.wait([task], timeout=seconds)
    if not task.done():
        raise TimeoutError
    return task.result()


def _forget(task: asyncio.Task[Any]) -> None:
    _unfinished.discard(task)
    if not task.cancelled():
        task.exception()  # else asyncio would log one that came after the wait was over


async def retried(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request, and make it again after a dropped connection or a 503."""
    for pause in _PAUSES:
        try:
            return await request()
        except NETWORK_ERRORS:
            pass
        except discord.HTTPException as error:
            # discord.py has tried the other server errors again already.
            if error.status != HTTPStatus.SERVICE_UNAVAILABLE:
                raise
        await asyncio.sleep(pause)
    return await request()


async def with_retries(request: Callable[[], Awaitable[T]], seconds: float = SEND_SECONDS) -> T:
    """For a request that is made with an interaction's token."""
    return await bounded(retried(request), seconds)


def describe(error: Exception) -> str:
    """Only the kind of a network error: its text may hold the interaction's token."""
    if isinstance(error, discord.HTTPException):
        return str(error)
    return type(error).__name__
