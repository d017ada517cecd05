"""/recap: the story of a session, or of all that the caller has missed."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial

from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game, Move
from bot.play.core.refusal import Refusal
from bot.play.story.events import Story
from bot.play.story.passages import Passage, passages
from bot.play.story.sessions import (
    WHOLE,
    Session,
    Span,
    all_sessions,
    find_session,
    mark_the_end,
    missed_by_caller,
)
from bot.play.story.telling import tell
from bot.play.story.waiting import Wait, waiting_on

MOST_ENTRIES = 2000
NOTHING_TO_TELL = "Nothing has happened here yet: take a hero with /help, and play."


@dataclass(frozen=True, slots=True)
class Recap:
    # It ends at an entry that exists, so that Share tells no more than was seen.
    span: Span
    # The sessions that the span overlaps.
    sessions: list[Session]
    story: Story
    # Whether the span had more entries than a recap reads.
    is_cut: bool
    # Whether it begins where the caller last took part.
    is_missed: bool = False
    waiting: tuple[Wait, ...] = ()


def recap(session: int | None = None) -> Move[Recap]:
    """Tell one session, or else what the caller has missed, or else the latest session."""

    def look(ctx: GameContext) -> tuple[list[Session], Span | None, list[Wait]]:
        if session:
            return [find_session(ctx, session)], None, waiting_on(ctx)
        return all_sessions(ctx), missed_by_caller(ctx), waiting_on(ctx)

    async def move(game: Game, caller: Caller) -> Recap:
        sessions, missed, waiting = await game.read(caller, look)
        # The latest session may have only just begun.
        latest = [each.span for each in reversed(sessions[-2:])]
        for span in latest if session else filter(None, [missed, *latest, WHOLE]):
            found = await _read(game, caller, span, sessions)
            if session or (found.story.events if span is missed else not found.story.is_empty):
                return replace(found, is_missed=span is missed, waiting=tuple(waiting))
        raise Refusal(NOTHING_TO_TELL)

    return move


def share(span: Span) -> Move[Recap]:
    """Tell again, for the channel, what a private recap told."""

    async def move(game: Game, caller: Caller) -> Recap:
        found = await _read(game, caller, span, await game.read(caller, all_sessions))
        if found.story.is_empty:
            raise Refusal("All that it told has been undone or erased: use /recap again.")
        return found

    return move


def end_session() -> Move[Recap]:
    """End the session, and tell its story."""

    async def move(game: Game, caller: Caller) -> Recap:
        ended = await mark_the_end()(game, caller)
        return await _read(game, caller, ended.span, [ended])

    return move


async def _read(game: Game, caller: Caller, span: Span, sessions: list[Session]) -> Recap:
    numbers = await game.read(caller, partial(_latest, span=span, most=MOST_ENTRIES + 1))
    if not numbers:
        return Recap(span, [], Story(), is_cut=False)
    told = Span(numbers[:MOST_ENTRIES][-1], numbers[0])
    read = [each async for each in passages(game, caller, told)]
    room = MOST_ENTRIES - len(numbers)
    if lead_in := await game.read(caller, partial(_lead_in, read=read, told=told, room=room)):
        read[:0] = [each async for each in passages(game, caller, Span(lead_in[-1], lead_in[0]))]
    story = await asyncio.to_thread(tell, read)
    touched = [s for s in sessions if s.span.first <= told.last and s.span.last >= told.first]
    return Recap(Span(span.first, told.last), touched, story.within(told), is_cut=room < 0)


def _latest(ctx: GameContext, span: Span, most: int) -> list[int]:
    """The numbers of the span's last entries, latest first."""
    return ctx.store.journal.latest_between(span.first, span.last, most)


def _lead_in(ctx: GameContext, read: list[Passage], told: Span, room: int) -> list[int]:
    """The entries since the start of any battle or match that was already under way."""
    entries = [entry for passage in read for entry in passage.entries]
    starts = [entry.details.match for entry in entries if entry.details.match]
    battles = {battle for entry in entries for battle in entry.battle_ids[:1]}
    starts += map(ctx.store.journal.first_of_battle, battles)
    return _latest(ctx, Span(min(starts, default=told.first), told.first - 1), max(0, room))
