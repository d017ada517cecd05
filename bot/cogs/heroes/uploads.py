"""Fetching a hero's file or portrait. Pictures are read and drawn away from the event loop."""

import asyncio
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

import discord

from bot.formats import portrait
from bot.formats.unreadable import Unreadable
from bot.formats.upload import require_importable, text_of_upload
from bot.play.core.caller import Caller
from bot.play.core.game import Game, Move
from bot.play.core.lookup import CharacterRef
from bot.play.heroes import editing, portraits

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

# Only one, since a large upload unpacks to hundreds of megabytes. Its first job starts it.
_THREAD = ThreadPoolExecutor(1, "pictures")
_MOST_SECONDS = 20


def import_upload(file: discord.Attachment) -> Move[editing.Saved]:
    async def move(game: Game, caller: Caller) -> editing.Saved:
        require_importable(file.filename, file.size)
        text = text_of_upload(await game.download(file.url))
        return await editing.import_file(file.filename, text)(game, caller)

    return move


def save_portrait(who: CharacterRef, file: discord.Attachment) -> Move[portraits.Portrayed]:
    async def move(game: Game, caller: Caller) -> portraits.Portrayed:
        portrait.require_small(file.size, file.width, file.height)
        sheet = await portraits.subject(who)(game, caller)
        small = await off_the_loop(read_portrait_apart, await game.download(file.url))
        return await portraits.save(sheet.id, small)(game, caller)

    return move


async def off_the_loop(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, work, *arguments)


def read_portrait_apart(data: bytes) -> bytes:
    """In a process of its own: a decoder can hold up every thread, and keep much memory."""
    command = [sys.executable, "-P", "-m", portrait.READER]
    try:
        done = subprocess.run(  # noqa: S603
            command, input=data, capture_output=True, check=False, timeout=_MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Unreadable(portrait.TOO_HEAVY) from None
    if done.returncode == portrait.REFUSED:
        raise Unreadable(done.stdout.decode())
    if done.returncode < 0:  # a decoder that runs out of memory may just abort
        raise Unreadable(portrait.TOO_HEAVY)
    done.check_returncode()
    return done.stdout
