"""Sessions, which a GM starts and ends or else six quiet hours part, and a GM's notes in them."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple

from bot.formats.text import STORY_NOTE_LIMIT
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import reads, writes
from bot.play.core.refusal import Refusal
from bot.store.guild import GuildStore
from bot.store.journal import LAST_NUMBER, Bookmark, Journal
from bot.store.policies import kinds_where
from bot.store.stretches import Course, Stretch
from rules.names import fold, one_line

QUIET_SECONDS = 6 * 60 * 60
_PLAY = kinds_where(lambda policy: policy.is_play)
_MOVES = kinds_where(lambda policy: policy.is_play and not policy.closes)
_OPENINGS = kinds_where(lambda policy: policy.opens)


class Span(NamedTuple):
    """The numbers of a run of entries, both ends included."""

    first: int
    last: int

    def holds(self, number: int) -> bool:
        return self.first <= number <= self.last


WHOLE = Span(1, LAST_NUMBER - 1)


class Session(NamedTuple):
    number: int
    span: Span
    at: datetime
    title: str
    # A GM has started it, and not ended it.
    is_open: bool

    @property
    def name(self) -> str:
        if self.title:
            return f"Session {self.number} · {self.title}"
        return f"Session {self.number}"


@reads
def listed(ctx: GameContext) -> list[Session]:
    """List the campaign's sessions."""
    return all_sessions(ctx)


def find_session(ctx: GameContext, number: int) -> Session:
    """The session with this number."""
    return session_numbered(all_sessions(ctx), number)


def session_numbered(sessions: list[Session], number: int) -> Session:
    """The one of these with this number."""
    if not sessions:
        raise Refusal(f"There is no session {number}: none has been played, so leave it out.")
    if not 0 < number <= len(sessions):
        raise Refusal(f"There is no session {number}: give {len(sessions)} or less.")
    return sessions[number - 1]


def all_sessions(ctx: GameContext) -> list[Session]:
    """Oldest first. Entries that are in none lie between sessions."""
    marked = list(_marked(ctx.store.journal))
    found = sorted([*marked, *_unmarked(ctx.store, [span for span, _ in marked])])
    is_open = bool(marked) and marked[-1][0].last == WHOLE.last
    return [
        Session(
            number,
            span,
            datetime.fromtimestamp(start.at, UTC),
            start.text,
            is_open and number == len(found),
        )
        for number, (span, start) in enumerate(found, 1)
    ]


def _marked(journal: Journal) -> Iterator[tuple[Span, Bookmark]]:
    """An undo can leave a start with no end. The next start then ends it."""
    starts, ends = journal.marks("session"), [end.number for end in journal.marks("session_end")]
    ends.append(WHOLE.last)
    for start, following in pairwise([*starts, Bookmark(LAST_NUMBER, 0, "")]):
        end = ends[bisect_right(ends, start.number)]
        yield Span(start.number, min(end, following.number - 1)), start


def _unmarked(store: GuildStore, marked: list[Span]) -> list[tuple[Span, Bookmark]]:
    """The stretches that have play in them, and no part of a marked session.

    Those across which a battle or an episode goes on are one.
    """
    courses = store.stretches.courses(_OPENINGS, _MOVES, _PLAY)
    stretches = _stretches(store)
    firsts = [*(stretch.first for stretch in stretches), LAST_NUMBER]
    found: list[tuple[Span, Bookmark]] = []
    before: Span | None = None
    for stretch, following in zip(stretches, firsts[1:], strict=True):
        span = Span(stretch.first, following - 1)
        if _overlaps(span, marked):
            before = None
        elif before and any(_goes_on(course, before, span) for course in courses):
            before = Span(before.first, span.last)
            found[-1] = before, found[-1][1]
        elif stretch.played:
            before = span
            found.append((span, Bookmark(stretch.first, stretch.at, "")))
    return found


def _overlaps(span: Span, marked: list[Span]) -> bool:
    begun = bisect_right(marked, (span.last, LAST_NUMBER))
    return begun > 0 and marked[begun - 1].last >= span.first


def _goes_on(course: Course, session: Span, stretch: Span) -> bool:
    """Closing what was forgotten several sessions ago does not make those sessions one."""
    if course.first_move > session.last:
        return False
    if course.last_move >= stretch.first:
        return True
    return session.holds(course.last_move) and stretch.holds(course.last)


def _stretches(store: GuildStore) -> list[Stretch]:
    """Imported history is older than the entries before it, so each side is looked at alone."""
    journal = store.journal
    imported = {journal.earliest_before(each.number) for each in journal.marks("table_import")}
    firsts = sorted(imported - {0, *journal.page(0, 1, older=False)})
    return [
        stretch
        for first, following in pairwise([1, *firsts, LAST_NUMBER])
        for stretch in store.stretches.between(QUIET_SECONDS, _PLAY, first, following - 1)
    ]


def missed_by_caller(ctx: GameContext, sessions: list[Session]) -> list[int]:
    """The numbers of those sessions in which the caller made no move."""
    missed, next_move = [], 0
    for session in sessions:
        if next_move < session.span.first:
            next_move = ctx.store.journal.next_play_by(ctx.caller.user_id, session.span.first)
        if not session.span.holds(next_move):
            missed.append(session.number)
    return missed


TITLE_LIMIT = 70


@writes
def start_session(ctx: GameContext, title: str = "") -> Session:
    """Begin a session."""
    ctx.require_gm("start a session")
    if under_way := _open_session(ctx):
        raise Refusal(f"Session {under_way.number} is under way: use /session end first.")
    ctx.record("session", text=_within(title, TITLE_LIMIT, "title"))
    return all_sessions(ctx)[-1]


@writes
def mark_the_end(ctx: GameContext) -> Session:
    """End the session that is under way."""
    ctx.require_gm("end a session")
    if not _open_session(ctx):
        raise Refusal("No session has been started: use /session start, or /recap to look back.")
    ctx.record("session_end")
    return all_sessions(ctx)[-1]


def _open_session(ctx: GameContext) -> Session | None:
    return next((each for each in all_sessions(ctx) if each.is_open), None)


@writes
def note(ctx: GameContext, text: str, *, secret: bool = False) -> EntryView:
    """Add a line of the GM's to the story. A secret one is for GMs alone, until it is revealed."""
    ctx.require_gm("write a note")
    if not fold(text):
        raise Refusal("The note is empty: say in a line what happened.")
    return ctx.record("note", text=_within(text, STORY_NOTE_LIMIT, "note"), secret=secret)


def _within(typed: str, limit: int, what: str) -> str:
    if len(text := one_line(typed)) > limit:
        raise Refusal(f"A {what} may have {limit:,} characters at most: shorten it.")
    return text
