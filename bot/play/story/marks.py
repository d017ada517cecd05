"""What a GM writes into the story: /session start, /session end and /gm note."""

from bot.formats.text import fold, one_line
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import writes
from bot.play.core.refusal import Refusal
from bot.play.story.sessions import Session, all_sessions

TITLE_LIMIT = 70
NOTE_LIMIT = 1000


@writes
def start_session(ctx: GameContext, title: str = "") -> Session:
    ctx.require_gm("start a session")
    if under_way := _open_session(ctx):
        raise Refusal(f"Session {under_way.number} is under way: use /session end first.")
    ctx.record("session", text=_within(title, TITLE_LIMIT, "title"))
    return all_sessions(ctx)[-1]


@writes
def end_session(ctx: GameContext) -> Session:
    ctx.require_gm("end a session")
    if not _open_session(ctx):
        raise Refusal("No session has been started: use /session start, or /recap to look back.")
    ctx.record("session_end")
    return all_sessions(ctx)[-1]


def _open_session(ctx: GameContext) -> Session | None:
    return next((each for each in all_sessions(ctx) if each.is_open), None)


@writes
def note(ctx: GameContext, text: str) -> EntryView:
    ctx.require_gm("write a note")
    if not fold(text):
        raise Refusal("The note is empty: say in a line what happened.")
    return ctx.record("note", text=_within(text, NOTE_LIMIT, "note"))


def _within(typed: str, limit: int, what: str) -> str:
    if len(text := one_line(typed)) > limit:
        raise Refusal(f"A {what} may have {limit:,} characters at most: shorten it.")
    return text
