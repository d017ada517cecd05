"""Sessions, which a GM starts and ends or else six quiet hours part, and a GM's notes in them."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple

from bot.formats.text import fold, one_line
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import reads, writes
from bot.play.core.refusal import Refusal
from bot.store.guild import GuildStore
from bot.store.journal import LAST_NUMBER, Bookmark, Journal
from bot.store.policies import kinds_where
from bot.store.stretches import Stretch

QUIET_SECONDS = 6 * 60 * 60
_PLAY = kinds_where(lambda policy: policy.is_play)
_TAKING_PART = kinds_where(lambda policy: policy.is_play or policy.shows_presence)
# This many such entries show that a player has been at a session.
_REALLY_PLAYING = 4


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
        return f"Session {self.number}{' · ' if self.title else ''}{self.title}"


@reads
def listed(ctx: GameContext) -> list[Session]:
    """List the campaign's sessions."""
    return all_sessions(ctx)


def find_session(ctx: GameContext, number: int) -> Session:
    """The session with this number."""
    sessions = all_sessions(ctx)
    if not 0 < number <= len(sessions):
        way = (
            f"give {len(sessions)} or less" if sessions else "none has been played, so leave it out"
        )
        raise Refusal(f"There is no session {number}: {way}.")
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


def _unmarked(store: GuildStore, marked: list[Span]) -> Iterator[tuple[Span, Bookmark]]:
    """The stretches that have play in them, and no part of a marked session."""
    stretches = _stretches(store)
    firsts = [*(stretch.first for stretch in stretches), LAST_NUMBER]
    for stretch, following in zip(stretches, firsts[1:], strict=True):
        span = Span(stretch.first, following - 1)
        begun = bisect_right(marked, (span.last, LAST_NUMBER))
        if stretch.played and not (begun and marked[begun - 1].last >= span.first):
            yield span, Bookmark(stretch.first, stretch.at, "")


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


def missed_by_caller(ctx: GameContext) -> Span | None:
    """All since the caller last took a real turn. A roll or two on coming back is none."""
    journal = ctx.store.journal
    own = journal.latest_by_kinds(ctx.caller.user_id, _TAKING_PART, _REALLY_PLAYING)
    own = own or journal.latest_by_kinds(ctx.caller.user_id, ["roll"], _REALLY_PLAYING)
    if not own:
        return None
    starts = {stretch.first for stretch in _stretches(ctx.store) if stretch.played}
    starts |= {mark.number for mark in journal.marks("session")}
    came_back = max((start for start in starts if start <= own[0]), default=0)
    earlier = next((number for number in own if number < came_back), None)
    missed_one = earlier and any(earlier < start < came_back for start in starts)
    return Span((earlier if earlier and missed_one else own[0]) + 1, WHOLE.last)


TITLE_LIMIT = 70
NOTE_LIMIT = 1000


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
    return ctx.record("note", text=_within(text, NOTE_LIMIT, "note"), secret=secret)


def _within(typed: str, limit: int, what: str) -> str:
    if len(text := one_line(typed)) > limit:
        raise Refusal(f"A {what} may have {limit:,} characters at most: shorten it.")
    return text
