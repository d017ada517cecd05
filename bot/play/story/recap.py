"""/recap: the story of one session, whole."""

import asyncio
from collections.abc import Sequence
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
    mark_the_end,
    missed_by_caller,
    session_numbered,
)
from bot.play.story.telling import tell
from bot.play.story.waiting import Wait, waiting_on

MOST_ENTRIES = 2000
NOTHING_TO_TELL = "Nothing has happened here yet: take a hero with /help, and play."


@dataclass(frozen=True, slots=True)
class Recap:
    # It ends at an entry that exists, so that Share tells no more than was seen.
    span: Span
    story: Story
    # Whether the span had more entries than a recap reads.
    is_cut: bool
    # The session that it tells. None for an episode's recap, or before any session.
    session: Session | None = None
    earlier: Session | None = None
    later: Session | None = None
    # The numbers of the earlier sessions in which the caller made no move.
    missed: Sequence[int] = ()
    waiting: Sequence[Wait] = ()


def recap(session: int | None = None) -> Move[Recap]:
    """Tell one session, or else the latest that has any story."""

    async def move(game: Game, caller: Caller) -> Recap:
        sessions = await game.read(caller, all_sessions)
        if session:
            found = await _read_session(game, caller, session_numbered(sessions, session))
        else:
            found = await _latest_with_a_story(game, caller, sessions)
        return await game.read(caller, partial(_for_the_caller, recap=found, sessions=sessions))

    return move


def turn_to(number: int) -> Move[Recap]:
    """Tell the session that holds this entry, as Earlier and Later do."""

    async def move(game: Game, caller: Caller) -> Recap:
        sessions = await game.read(caller, all_sessions)
        session = next((each for each in sessions if each.span.holds(number)), None)
        if session is None:
            raise Refusal("That session has been undone or erased: use /recap again.")
        found = await _read_session(game, caller, session)
        return await game.read(caller, partial(_for_the_caller, recap=found, sessions=sessions))

    return move


def share(span: Span) -> Move[Recap]:
    """Tell a span of entries, such as what a private recap told, with nothing of the caller's."""

    async def move(game: Game, caller: Caller) -> Recap:
        found = await _read(game, caller, span)
        if found.story.is_empty:
            raise Refusal("All that it told has been undone or erased: use /recap again.")
        sessions = await game.read(caller, all_sessions)
        for session in sessions:
            if session.span.first == span.first and session.span.holds(span.last):
                return _among(replace(found, session=session), sessions)
        return found

    return move


def end_session() -> Move[Recap]:
    """End the session, and tell its story."""

    async def move(game: Game, caller: Caller) -> Recap:
        return await _read_session(game, caller, await mark_the_end()(game, caller))

    return move


async def _latest_with_a_story(game: Game, caller: Caller, sessions: list[Session]) -> Recap:
    """If no session has one: the latest with any rolls or changes, or else the whole journal."""
    uneventful = None
    for session in reversed(sessions):
        found = await _read_session(game, caller, session)
        if found.story.events:
            return found
        if uneventful is None and not found.story.is_empty:
            uneventful = found
    found = uneventful or await _read(game, caller, WHOLE)
    if found.story.is_empty:
        raise Refusal(NOTHING_TO_TELL)
    return found


def _for_the_caller(ctx: GameContext, recap: Recap, sessions: list[Session]) -> Recap:
    before = []
    if recap.session:
        before = sessions[: recap.session.number - 1]
    missed = missed_by_caller(ctx, before)
    return replace(_among(recap, sessions), missed=missed, waiting=waiting_on(ctx))


def _among(recap: Recap, sessions: list[Session]) -> Recap:
    """The recap, with the sessions on either side of its own."""
    if recap.session is None:
        return recap
    by_number, number = {each.number: each for each in sessions}, recap.session.number
    return replace(recap, earlier=by_number.get(number - 1), later=by_number.get(number + 1))


async def _read_session(game: Game, caller: Caller, session: Session) -> Recap:
    return replace(await _read(game, caller, session.span), session=session)


async def _read(game: Game, caller: Caller, span: Span) -> Recap:
    numbers = await game.read(caller, partial(_latest, span=span, most=MOST_ENTRIES + 1))
    if not numbers:
        return Recap(span, Story(), is_cut=False)
    told = Span(numbers[:MOST_ENTRIES][-1], numbers[0])
    read = [each async for each in passages(game, caller, told)]
    room = MOST_ENTRIES - len(numbers)
    if lead_in := await game.read(caller, partial(_lead_in, read=read, told=told, room=room)):
        earlier = [each async for each in passages(game, caller, Span(lead_in[-1], lead_in[0]))]
        read = [*earlier, *read]
    story = await asyncio.to_thread(tell, read)
    return Recap(Span(span.first, told.last), story.within(told), is_cut=room < 0)


def _latest(ctx: GameContext, span: Span, most: int) -> list[int]:
    """The numbers of the span's last entries, latest first."""
    return ctx.store.journal.latest_between(span.first, span.last, most)


def _lead_in(ctx: GameContext, read: list[Passage], told: Span, room: int) -> list[int]:
    """The entries since the start of any episode, battle or match that was already under way."""
    entries = [entry for passage in read for entry in passage.entries]
    starts = [entry.details.match for entry in entries if entry.details.match]
    starts += [entry.details.episode for entry in entries if entry.details.episode]
    battles = {battle for entry in entries for battle in entry.battle_ids[:1]}
    starts += map(ctx.store.journal.first_of_battle, battles)
    return _latest(ctx, Span(min(starts, default=told.first), told.first - 1), max(0, room))
