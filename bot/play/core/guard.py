"""The one guard of every Confirm: it acts only if nothing that its question described has changed.

A question carries a stamp of what it described, and its Confirm brings the stamp back. The use
case then runs again from the top, and stamps the same things as they now are.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass

from bot.play.core.context import GameContext
from bot.play.core.refusal import Refusal
from bot.store.sheets import Sheet

# What a Confirm brought back, or None if nothing has been asked yet. Release 1.0.0 posted the
# number of an entry in place of a stamp, or nothing: those keep the checks that they had.
Confirmed = str | None

_MARK = "s"


@dataclass(frozen=True, slots=True)
class Question:
    """A move that is hard to take back, waiting for Confirm."""

    stamp: str


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That is done already, or something has changed since the question was asked: "
            "see /log, and give the command again if you still want it."
        )


def guard(
    ctx: GameContext, confirmed: Confirmed, sheets: Iterable[Sheet], *facts: int | str | None
) -> str:
    """Refuse a stale Confirm, and return the stamp to ask with.

    `facts` are whatever else the question shows or depends on. Stamps are posted, so they must
    come out the same in later releases: give plain numbers and text.
    """
    ids = [sheet.id for sheet in sheets]
    latest = ctx.store.journal.last_touches(ids) if ids else {}
    touched = [(who, latest.get(who, 0)) for who in ids]
    digest = hashlib.blake2b(json.dumps([touched, facts]).encode(), digest_size=6)
    stamp = _MARK + digest.hexdigest()
    if confirmed and is_stamp(confirmed) and confirmed != stamp:
        raise Stale
    return stamp


def guard_sheet(
    ctx: GameContext, confirmed: Confirmed, sheet: Sheet, *facts: int | str | None
) -> str:
    """For a question about one character."""
    if confirmed and not is_stamp(confirmed) and confirmed != str(ctx.latest(sheet)):
        raise Stale
    return guard(ctx, confirmed, [sheet], *facts)


def is_stamp(confirmed: str) -> bool:
    return confirmed.startswith(_MARK)
