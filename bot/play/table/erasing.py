"""Carrying out the erasures that have begun, a slice at a time, so that no other write waits."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.play.core.caller import Caller
from bot.play.core.game import Game, Move
from bot.play.core.refusal import Refusal
from bot.store import presence
from bot.store.erasure import Erasure
from bot.store.faults import Unavailable
from bot.store.guild import GuildStore
from bot.store.user_data import Typed, UserText, by_field
from rules import READY_MADE

T = TypeVar("T")

# All these tries, each with its wait for a lock, fit in the 15 minutes that an answer may take.
_TRIES = 160
_PAUSE_SECONDS = 0.5


def then_erase(move: Move[T]) -> Move[T]:
    """Wrap a move that begins an erasure, so that its result comes back when that is done."""

    async def whole(game: Game, caller: Caller) -> T:
        result = await move(game, caller)
        await finish_here(game, caller)
        return result

    return whole


async def finish_here(game: Game, caller: Caller) -> None:
    """Finish this server's erasures, going on at once after a lock or a full disk."""
    for _ in range(_TRIES):
        with suppress(Unavailable):
            return await finish(game, lambda guild_id: guild_id == caller.guild_id)
        await asyncio.sleep(_PAUSE_SECONDS)
    raise Refusal(
        "The erasure has begun, but the database is busy or full, so it is not done yet. "
        "It will go on by itself: see /privacy show later."
    )


async def finish(game: Game, concerns: Callable[[int], bool]) -> None:
    """Carry out each erasure that is due in a server that `concerns` accepts."""
    for erasure in await game.database.read(partial(presence.erasures_due, now=game.now())):
        if concerns(erasure.scope.guild_id):
            await _finish(game, erasure)


async def _finish(game: Game, erasure: Erasure) -> None:
    guild_id, campaign_id = erasure.scope

    def find_words(store: GuildStore) -> Typed:
        if not erasure.user_id:
            return {}
        return by_field(words_of(store.of(campaign_id), erasure.user_id))

    def do_slice(store: GuildStore) -> bool:
        return store.of(campaign_id).erasures.do_slice(erasure, typed)

    typed = await game.database.read_guild(guild_id, find_words)
    more = True
    while more:
        more = await game.database.write_guild(guild_id, None, do_slice)


def words_of(store: GuildStore, user_id: int) -> list[UserText]:
    """The names and notes that a user has typed on sheets and battles."""
    return [each for each in store.user_data.text_by(user_id) if not _is_ready_made(each)]


def _is_ready_made(words: UserText) -> bool:
    """Such as "Eteus 2": a name that the bot gave, and nobody typed."""
    return words.field == "name" and re.sub(r" \d+$", "", words.after) in READY_MADE
