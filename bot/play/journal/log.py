"""/log: the journal a page at a time, and Luck."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import reads
from bot.play.core.lookup import CharacterRef, find
from bot.play.core.refusal import Refusal
from bot.play.rolls.secrets import listed_views, still_secret
from bot.store.entry import Entry
from bot.store.journal import LAST_NUMBER
from bot.store.sheets import Sheet
from rules.beats import dice_in

PAGE = 6
# Enough to show a bent die, and few enough to read at once on any journal.
LUCK_ENTRIES = 2000


@dataclass(frozen=True, slots=True)
class Page:
    sheet: Sheet | None
    # Newest first.
    entry_views: list[EntryView]
    has_newer: bool
    has_older: bool


@dataclass(frozen=True, slots=True)
class Luck:
    sheet: Sheet | None
    # Sides -> face -> how often.
    faces: dict[int, Counter[int]]
    entries: int


@reads
def page(
    ctx: GameContext, who: CharacterRef = None, edge: int = LAST_NUMBER, *, older: bool = True
) -> Page:
    sheet = find(ctx, who) if who else None
    found = _listed(ctx, sheet, edge, PAGE + 1, older=older)
    if not found:
        raise Refusal("The log has nothing there yet: roll something with /check or /roll.")
    shown = sorted(found[:PAGE], key=lambda view: view.entry.number, reverse=True)
    more = len(found) > PAGE
    has_newer = edge < LAST_NUMBER if older else more
    return Page(sheet, _with_burns(ctx, shown), has_newer, more or not older)


def _listed(
    ctx: GameContext, sheet: Sheet | None, edge: int, most: int, *, older: bool
) -> list[EntryView]:
    """The entries nearest to `edge` that the caller may know of, nearest first."""
    journal = ctx.store.journal
    found: list[EntryView] = []
    while numbers := journal.page(
        edge, most, older=older, character_id=sheet.id if sheet else None
    ):
        entries = [_only(sheet, entry) for entry in journal.load(numbers)]
        listed = listed_views(ctx, _with_their_calls(ctx, entries))
        found += reversed(listed) if older else listed
        if len(found) >= most or len(numbers) < most:
            break
        edge = numbers[-1]
    return found


def _with_burns(ctx: GameContext, shown: list[EntryView]) -> list[EntryView]:
    """Link each burn to the roll that it overturned."""
    rolls = [each.entry for each in shown if each.entry.kind in ("check", "pray", "burn")]
    origins = {entry.origin for entry in rolls}
    burns = [each for each in ctx.store.journal.children(origins) if each.kind == "burn"]
    overturned_by: dict[int, int] = {}
    for origin in origins:
        overturned_by.update(pairwise([origin, *(b.number for b in burns if b.parent == origin)]))
    overturns = {burn: roll for roll, burn in overturned_by.items()}
    return [
        replace(
            each,
            overturned_by=overturned_by.get(each.entry.number),
            overturns=overturns.get(each.entry.number),
        )
        for each in shown
    ]


@reads
def entry(ctx: GameContext, number: int) -> EntryView:
    found = listed_views(ctx, _with_their_calls(ctx, ctx.store.journal.load([number])))
    if not found:
        raise Refusal(f"There is no entry #{number}: see /log for those that there are.")
    return _with_burns(ctx, found)[0]


@reads
def luck(ctx: GameContext, who: CharacterRef = None) -> Luck:
    sheet = find(ctx, who) if who else None
    journal = ctx.store.journal
    character_id = sheet.id if sheet else None
    entries = journal.load(
        journal.page(LAST_NUMBER, LUCK_ENTRIES, older=True, character_id=character_id)
    )
    hidden = still_secret(ctx, entries)
    faces: dict[int, Counter[int]] = {6: Counter(), 20: Counter()}
    for each in entries:
        for part in each.parts if each.number not in hidden else ():
            for die in dice_in(part.beats) if character_id in (None, part.character_id) else ():
                if die.sides in faces:
                    faces[die.sides][die.face] += 1
    return Luck(sheet, faces, len(entries) - len(hidden))


def _with_their_calls(ctx: GameContext, entries: list[Entry]) -> list[Entry]:
    """An answer borrows its call's words, which are the GM's and so are stored only there."""
    calls = ctx.store.journal.load({each.call for each in entries if each.call})
    words = {call.number: call.text for call in calls}
    return [replace(each, text=words.get(each.call or 0, each.text)) for each in entries]


def _only(sheet: Sheet | None, entry: Entry) -> Entry:
    """In one character's log, an entry of a crowd shows that character's part."""
    if sheet is None or entry.kind not in ("end", "night", "foe", "undo"):
        return entry
    return replace(entry, parts=tuple(p for p in entry.parts if p.character_id == sheet.id))
