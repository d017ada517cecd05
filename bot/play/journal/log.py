"""/log: the journal a page at a time."""

from dataclasses import dataclass, replace
from itertools import pairwise

from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, RedactedEntry
from bot.play.core.game import reads
from bot.play.core.lookup import CharacterRef, find
from bot.play.core.policy import origin_of, policy_of
from bot.play.core.refusal import Refusal
from bot.play.rolls.secrets import listed_views
from bot.play.story.sessions import WHOLE, Session, Span, find_session
from bot.store.journal import LAST_NUMBER
from bot.store.sheets import Sheet

Listed = EntryView | RedactedEntry

PAGE = 5


@dataclass(frozen=True, slots=True)
class Page:
    sheet: Sheet | None
    # Newest first.
    views: list[Listed]
    has_newer: bool
    has_older: bool
    session: Session | None


@reads
def page(
    ctx: GameContext,
    who: CharacterRef = None,
    cursor: int = LAST_NUMBER,
    *,
    older: bool = True,
    session: int | None = None,
) -> Page:
    """Read one page of the log."""
    sheet = find(ctx, who) if who else None
    within, span = None, WHOLE
    if session:
        within = find_session(ctx, session)
        span = within.span
    found = _listed(ctx, sheet, span, min(cursor, span.last + 1), PAGE + 1, older=older)
    if not found:
        raise Refusal("The log has nothing there yet: roll something with /check or /roll.")
    shown = sorted(found[:PAGE], key=lambda view: view.number, reverse=True)
    has_more = len(found) > PAGE
    if older:
        has_newer, has_older = cursor < LAST_NUMBER, has_more
    else:
        has_newer, has_older = has_more, True
    return Page(sheet, _for_the_log(ctx, shown, sheet), has_newer, has_older, within)


def _listed(
    ctx: GameContext, sheet: Sheet | None, span: Span, cursor: int, most: int, *, older: bool
) -> list[Listed]:
    """The entries nearest to `cursor` that the caller may know of, nearest first."""
    journal = ctx.store.journal
    found: list[Listed] = []
    character_id = sheet.id if sheet else None
    while numbers := journal.page(cursor, most, older=older, character_id=character_id):
        numbers = [number for number in numbers if span.holds(number)]
        listed = listed_views(ctx, journal.load(numbers))
        if older:
            listed.reverse()
        found += listed
        if len(found) >= most or len(numbers) < most:
            break
        cursor = numbers[-1]
    return found


def _for_the_log(ctx: GameContext, shown: list[Listed], sheet: Sheet | None = None) -> list[Listed]:
    """Link each burn to the roll that it overturned, and each answer to the words of its call."""
    views = [each for each in shown if isinstance(each, EntryView)]
    overturned_by = _overturned_by(ctx, {origin_of(view) for view in views})
    overturns = {burn: roll for roll, burn in overturned_by.items()}
    # A call's words are the GM's, and so are stored only there.
    answers = [view for view in views if policy_of(view).is_action and view.details.call]
    calls = ctx.store.journal.load({view.details.call or 0 for view in answers})
    call_words: dict[int | None, str] = {call.number: call.text for call in calls}
    words = {view.number: call_words.get(view.details.call, view.text) for view in answers}

    def linked(view: EntryView) -> EntryView:
        parts = view.parts
        if sheet and policy_of(view).parts_stand_alone:
            parts = tuple(part for part in parts if part.character_id == sheet.id)
        return replace(
            view,
            parts=parts,
            text=words.get(view.number, view.text),
            overturned_by=overturned_by.get(view.number),
            overturns=overturns.get(view.number),
        )

    return [linked(each) if isinstance(each, EntryView) else each for each in shown]


def _overturned_by(ctx: GameContext, origins: set[int]) -> dict[int, int]:
    """The number of each entry whose die was burned -> the number of that burn."""
    burns = [each for each in ctx.store.journal.children(origins) if each.kind == "burn"]
    overturned_by: dict[int, int] = {}
    for origin in origins:
        chain = [origin, *(burn.number for burn in burns if burn.parent == origin)]
        overturned_by.update(pairwise(chain))
    return overturned_by


@reads
def entry(ctx: GameContext, number: int) -> Listed:
    """Read one entry in full."""
    found = listed_views(ctx, ctx.store.journal.load([number]))
    if not found:
        raise Refusal(f"There is no entry #{number}: see /log for those that there are.")
    return _for_the_log(ctx, found)[0]
