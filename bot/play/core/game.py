"""Running a use case in its transaction."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.refusal import Refusal
from bot.store.database import Database
from bot.store.guild import GuildStore
from rules.dice import Dice, RealDice

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Game:
    database: Database
    dice: Dice = field(default_factory=RealDice)
    now: Callable[[], datetime] = field(default=lambda: datetime.now(UTC))

    async def read(self, caller: Caller, work: Callable[[GameContext], T]) -> T:
        with_context = self._with_context(caller, work)
        return await self.database.read_guild(caller.guild_id, with_context, caller.place)

    async def write(self, caller: Caller, work: Callable[[GameContext], T]) -> T:
        with_context = self._with_context(caller, work)

        def unless_cancelled(store: GuildStore) -> T:
            # Asked here, with the lock in hand, because the wait for it may have been long.
            caller.cancellation.begin()
            return with_context(store)

        return await self.database.write_guild(
            caller.guild_id, caller.interaction_id, unless_cancelled, caller.place
        )

    def _with_context(
        self, caller: Caller, work: Callable[[GameContext], T]
    ) -> Callable[[GuildStore], T]:
        if not caller.in_server:
            raise Refusal(
                "That needs a server that has added the bot: here, use /roll, /rules or /help."
            )
        now = self.now()
        return lambda store: work(GameContext(store, caller, self.dice, now))


# A use case that has its arguments, and waits to be told who asks.
Move = Callable[[Game, Caller], Awaitable[T]]


def reads(use_case: Callable[Concatenate[GameContext, P], T]) -> Callable[P, Move[T]]:
    """Make `use_case(ctx, ...)` into `use_case(...)`: a move that only looks."""

    @wraps(use_case)
    def move(*args: P.args, **kwargs: P.kwargs) -> Move[T]:
        return lambda game, caller: game.read(caller, lambda ctx: use_case(ctx, *args, **kwargs))

    return move


def writes(use_case: Callable[Concatenate[GameContext, P], T]) -> Callable[P, Move[T]]:
    """Like `reads`, under the guild's lock. The result comes back after the commit."""

    @wraps(use_case)
    def move(*args: P.args, **kwargs: P.kwargs) -> Move[T]:
        return lambda game, caller: game.write(caller, lambda ctx: use_case(ctx, *args, **kwargs))

    return move
