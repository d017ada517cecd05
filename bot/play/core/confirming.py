"""The one way to Confirm.

A use case that is marked `@may_ask` calls `ctx.confirm(question)`. The first time, that stops it,
and its arguments wait in a draft. Confirm runs it again from the top, with the same arguments, and
this time it gets past the call, unless what the question described has changed.
"""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from bot.play.core.caller import Caller, Confirmation
from bot.play.core.context import GameContext
from bot.play.core.game import Game, Move, reads, writes
from bot.play.core.questions import Question, Stale, Unconfirmed

P = ParamSpec("P")
T = TypeVar("T")
UseCase = Callable[..., Move[Any]]

# By the name under which a draft keeps them.
USE_CASES_THAT_ASK: dict[str, UseCase] = {}


class Asked(Exception):
    """A question that now waits in a draft, to be shown in place of the move's result."""

    def __init__(self, question: Question, draft_id: int) -> None:
        self.question, self.draft_id = question, draft_id


class Waiting(NamedTuple):
    """A use case that has asked, and what it was given."""

    use_case: UseCase
    arguments: dict[str, Any]
    stamp: str


def may_ask(use_case: Callable[P, Move[T]]) -> Callable[P, Move[T]]:
    """Let a use case call `ctx.confirm`, which it must do in its first write."""
    name = f"{use_case.__module__.rpartition('.')[2]}.{use_case.__name__}"
    signature = _signature(use_case)

    @wraps(use_case)
    def asking(*args: P.args, **kwargs: P.kwargs) -> Move[T]:
        async def move(game: Game, caller: Caller) -> T:
            try:
                return await use_case(*args, **kwargs)(game, caller)
            except Unconfirmed as stop:
                arguments = to_jsonable_python(signature.bind(*args, **kwargs).arguments)
                body = {"use_case": name, "arguments": arguments, "stamp": stop.stamp}
                draft_id = await _keep(body)(game, replace(caller, confirmation=None))
                raise Asked(stop.question, draft_id) from None

        return move

    USE_CASES_THAT_ASK[name] = asking
    return asking


def _signature(use_case: UseCase) -> inspect.Signature:
    whole = inspect.signature(use_case)
    return whole.replace(parameters=[p for p in whole.parameters.values() if p.name != "ctx"])


@writes
def _keep(ctx: GameContext, body: dict[str, Any]) -> int:
    return ctx.store.drafts.add(ctx.caller.user_id, ctx.now, body)


@reads
def waiting(ctx: GameContext, draft_id: int) -> Waiting:
    """Look up a question that the caller was asked, and has not answered."""
    draft = ctx.store.drafts.get(draft_id, ctx.caller.user_id, ctx.now)
    if draft is None or draft.body.get("use_case") not in USE_CASES_THAT_ASK:
        raise Stale
    use_case = USE_CASES_THAT_ASK[draft.body["use_case"]]
    types = _signature(use_case).parameters
    arguments = {
        name: TypeAdapter(types[name].annotation).validate_python(value)
        for name, value in draft.body["arguments"].items()
    }
    return Waiting(use_case, arguments, draft.body["stamp"])


def confirm(draft_id: int) -> Move[tuple[UseCase, Any]]:
    """Go through with a use case that has asked, and return it with its result."""

    async def move(game: Game, caller: Caller) -> tuple[UseCase, Any]:
        use_case, arguments, stamp = await waiting(draft_id)(game, caller)
        confirming = replace(caller, confirmation=Confirmation(draft_id, stamp))
        return use_case, await use_case(**arguments)(game, confirming)

    return move


@writes
def cancel(ctx: GameContext, draft_id: int) -> None:
    """Forget a question, with any words that it held."""
    if ctx.store.drafts.get(draft_id, ctx.caller.user_id, ctx.now):
        ctx.store.drafts.discard(draft_id)
