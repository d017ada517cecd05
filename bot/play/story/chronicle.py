"""/chronicle: the whole story, in chapters, and every hero's life."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game, Move
from bot.play.core.refusal import Refusal
from bot.play.story.events import Story
from bot.play.story.fallen import Life, all_heroes, lives_in
from bot.play.story.passages import passages
from bot.play.story.recap import NOTHING_TO_TELL
from bot.play.story.sessions import Session, Span, all_sessions
from bot.play.story.telling import Teller
from bot.store.journal import LAST_NUMBER
from bot.store.sheets import Sheet


class Chapter(NamedTuple):
    # None for what happened between sessions.
    session: Session | None
    story: Story


@dataclass(frozen=True, slots=True)
class Chronicle:
    # The main campaign has none.
    name: str
    span: Span
    chapters: list[Chapter]
    lives: list[Life]
    # A hero's id -> a JPEG.
    portraits: dict[int, bytes]
    written: datetime


def chronicle() -> Move[Chronicle]:
    """Gather the whole campaign's story, session by session."""

    async def move(game: Game, caller: Caller) -> Chronicle:
        name, span, sessions, heroes = await game.read(caller, _begin)
        teller = Teller()
        async for passage in passages(game, caller, span):
            teller.read(passage)
        chapters = await asyncio.to_thread(list, _chapters(teller.finish(), sessions, span))
        if not chapters:
            raise Refusal(NOTHING_TO_TELL)
        lives = await asyncio.to_thread(lives_in, teller.story, heroes)
        ids = [hero.id for hero in heroes]
        portraits = await game.read(caller, lambda ctx: ctx.store.portraits.get(ids))
        return Chronicle(name, span, chapters, lives, portraits, game.now())

    return move


def _begin(ctx: GameContext) -> tuple[str, Span, list[Session], list[Sheet]]:
    journal = ctx.store.journal
    ends = [*journal.page(0, 1, older=False), *journal.page(LAST_NUMBER, 1, older=True)]
    if not ends:
        raise Refusal(NOTHING_TO_TELL)
    return ctx.store.campaign.name, Span(*ends), all_sessions(ctx), all_heroes(ctx)


def _chapters(story: Story, sessions: list[Session], whole: Span) -> Iterator[Chapter]:
    def interlude(span: Span) -> list[Chapter]:
        between = story.within(span)
        if not between.events:
            return []
        return [Chapter(None, between)]

    first = whole.first
    for session in sessions:
        yield from interlude(Span(first, session.span.first - 1))
        yield Chapter(session, story.within(session.span))
        first = session.span.last + 1
    yield from interlude(Span(first, whole.last))
