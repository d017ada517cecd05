"""/log: the journal a page at a time, and Luck."""

from collections import Counter
from dataclasses import dataclass, replace

from bot.play.account import Account
from bot.play.finding import Who, find
from bot.play.game import reads
from bot.play.recollection import accounts, still_secret
from bot.play.refusal import Refusal
from bot.play.table import Table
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
    accounts: list[Account]
    has_newer: bool
    has_older: bool


@dataclass(frozen=True, slots=True)
class Luck:
    sheet: Sheet | None
    # Sides -> face -> how often.
    faces: dict[int, Counter[int]]
    entries: int


@reads
def page(table: Table, who: Who = None, edge: int = LAST_NUMBER, *, older: bool = True) -> Page:
    sheet = find(table, who) if who else None
    journal = table.store.journal
    numbers = journal.page(edge, PAGE + 1, older=older, character_id=sheet.id if sheet else None)
    entries = [_only(sheet, entry) for entry in reversed(journal.load(numbers[:PAGE]))]
    shown = accounts(table, _with_their_calls(table, entries))
    if not shown:
        raise Refusal("The log has nothing there yet: roll something with /check or /roll.")
    more = len(numbers) > PAGE
    return Page(sheet, shown, edge < LAST_NUMBER if older else more, more or not older)


@reads
def entry(table: Table, number: int) -> Account:
    found = table.store.journal.get(number)
    if found is None:
        raise Refusal(f"There is no entry #{number}: see /log for those that there are.")
    return accounts(table, _with_their_calls(table, [found]))[0]


@reads
def luck(table: Table, who: Who = None) -> Luck:
    sheet = find(table, who) if who else None
    journal = table.store.journal
    character_id = sheet.id if sheet else None
    entries = journal.load(
        journal.page(LAST_NUMBER, LUCK_ENTRIES, older=True, character_id=character_id)
    )
    hidden = still_secret(table, entries)
    faces: dict[int, Counter[int]] = {6: Counter(), 20: Counter()}
    for each in entries:
        for part in each.parts if each.number not in hidden else ():
            for die in dice_in(part.beats) if character_id in (None, part.character_id) else ():
                if die.sides in faces:
                    faces[die.sides][die.face] += 1
    return Luck(sheet, faces, len(entries))


def _with_their_calls(table: Table, entries: list[Entry]) -> list[Entry]:
    """An answer borrows its call's words, which are the GM's and so are stored only there."""
    calls = table.store.journal.load({each.call for each in entries if each.call})
    words = {call.number: call.text for call in calls}
    return [replace(each, text=words.get(each.call or 0, each.text)) for each in entries]


def _only(sheet: Sheet | None, entry: Entry) -> Entry:
    """In one character's log, an entry of a crowd shows that character's part."""
    if sheet is None or entry.kind not in ("end", "night", "foe", "undo"):
        return entry
    return replace(entry, parts=tuple(p for p in entry.parts if p.character_id == sheet.id))
