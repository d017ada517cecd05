"""Running a use case in its transaction."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial, wraps
from typing import Concatenate, Generic, ParamSpec, TypeVar

from bot.play.core.caller import Aftermath, Caller
from bot.play.core.context import GameContext, SlowWork
from bot.play.core.host_links import HostLinks
from bot.play.core.questions import Stale
from bot.play.core.refusal import Refusal
from bot.store.database import Database
from bot.store.guild import GuildStore
from rules.dice import Dice, RealDice

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")


async def _no_downloads(url: str) -> bytes:
    raise LookupError(f"nothing is connected that could fetch {url}")


@dataclass(frozen=True)
class Game:
    database: Database
    dice: Dice = field(default_factory=RealDice)
    now: Callable[[], datetime] = field(default=lambda: datetime.now(UTC))
    links: HostLinks = field(default_factory=HostLinks)

    # Fetches an upload, by its URL. Whoever connects to Discord supplies it.
    download: Callable[[str], Awaitable[bytes]] = field(default=_no_downloads)
    # Lets episodes go on after any move, in its transaction. They are a layer above this one.
    after_any_move: Callable[[GameContext], Sequence[Aftermath]] = field(default=lambda _: ())
    # Each is called after a write that has set a deadline.
    deadline_listeners: list[Callable[[], object]] = field(default_factory=list)

    async def read(self, caller: Caller, work: Callable[[GameContext], T]) -> T:
        return await _with_slow_work_apart(partial(self._read, caller, work))

    async def write(self, caller: Caller, work: Callable[[GameContext], T]) -> T:
        return await _with_slow_work_apart(partial(self._write, caller, work))

    async def _read(self, caller: Caller, work: Callable[[GameContext], T], is_first: bool) -> T:
        _require_server(caller)
        now = self.now()

        def in_context(store: GuildStore) -> T:
            return work(GameContext(store, caller, self.dice, now, may_start_again=is_first))

        return await self.database.read_guild(caller.guild_id, in_context, caller.place)

    async def _write(self, caller: Caller, work: Callable[[GameContext], T], is_first: bool) -> T:
        _require_server(caller)
        now, confirmation = self.now(), caller.confirmation

        def in_context(store: GuildStore) -> tuple[T, Sequence[Aftermath], bool]:
            # Asked here, with the lock in hand, because the wait for it may have been long.
            caller.cancellation.begin()
            ctx = GameContext(store, caller, self.dice, now, may_start_again=is_first)
            result = work(ctx)
            if confirmation and not (ctx.is_confirmed or confirmation.is_spent):
                raise Stale  # so much has changed that the question did not even come up
            if store.may_have_episodes and ctx.written:
                ctx.aftermath.extend(self.after_any_move(ctx))
            return result, ctx.aftermath, store.deadlines.was_set

        result, aftermath, has_set_a_deadline = await self.database.write_guild(
            caller.guild_id, caller.interaction_id, in_context, caller.place
        )
        caller.aftermath.extend(aftermath)
        if has_set_a_deadline:
            for listener in self.deadline_listeners:
                listener()
        if confirmation:
            confirmation.is_spent = True
        return result


async def _with_slow_work_apart(transaction: Callable[[bool], Awaitable[T]]) -> T:
    """The transaction is told whether this is its first try."""
    try:
        return await transaction(True)
    except SlowWork as slow:
        await asyncio.to_thread(slow.work)
    return await transaction(False)


def _require_server(caller: Caller) -> None:
    if not caller.in_server:
        raise Refusal(
            "That needs a server that has added the bot: here, use /roll, /rules or /help."
        )


# A use case that has its arguments, and waits to be told who asks.
Move = Callable[[Game, Caller], Awaitable[T]]


@dataclass(frozen=True, slots=True)
class Transaction(Generic[T]):
    """A move that is one transaction. Another use case can make it a part of its own."""

    within: Callable[[GameContext], T]
    is_write: bool

    def __call__(self, game: Game, caller: Caller) -> Awaitable[T]:
        run = game.write if self.is_write else game.read
        return run(caller, self.within)


def reads(use_case: Callable[Concatenate[GameContext, P], T]) -> Callable[P, Transaction[T]]:
    """Make `use_case(ctx, ...)` into `use_case(...)`: a move that only looks."""

    @wraps(use_case)
    def move(*args: P.args, **kwargs: P.kwargs) -> Transaction[T]:
        return Transaction(lambda ctx: use_case(ctx, *args, **kwargs), is_write=False)

    return move


def writes(use_case: Callable[Concatenate[GameContext, P], T]) -> Callable[P, Transaction[T]]:
    """Like `reads`, under the guild's lock. The result comes back after the commit."""

    @wraps(use_case)
    def move(*args: P.args, **kwargs: P.kwargs) -> Transaction[T]:
        return Transaction(lambda ctx: use_case(ctx, *args, **kwargs), is_write=True)

    return move


def drawn(move: Move[T], draw: Callable[[T], R]) -> Move[R]:
    """A move whose result has been passed through `draw`."""

    async def both(game: Game, caller: Caller) -> R:
        return draw(await move(game, caller))

    return both


def just(result: T) -> Move[T]:
    """A move that asks nothing of the game."""

    async def move(_game: Game, _caller: Caller) -> T:
        return result

    return move
