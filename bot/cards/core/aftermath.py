"""Showing what a move has set off in other features. Each feature draws its own."""

from collections.abc import Iterable
from functools import singledispatch

from bot.cards.core.card import ReplyPart
from bot.play.core.caller import Aftermath


@singledispatch
def aftermath_reply(aftermath: Aftermath) -> list[ReplyPart]:
    """The cards of any aftermath. Mark a function with `@aftermath_reply.register` to draw one."""
    raise NotImplementedError(f"{type(aftermath).__name__} has no card")


def aftermath_parts(aftermaths: Iterable[Aftermath]) -> list[ReplyPart]:
    return [part for aftermath in aftermaths for part in aftermath_reply(aftermath)]
