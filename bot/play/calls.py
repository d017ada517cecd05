"""/gm call: one check asked of many, and their answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.play import actions
from bot.play.actions import Action
from bot.play.burning import play_burn
from bot.play.called import called_heroes
from bot.play.finding import find_attempt, find_score
from bot.play.game import reads, writes
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.store.entry import Entry
from bot.store.sheets import LISTED, Sheet
from rules.folly import may_pray
from rules.scores import Score


@dataclass(frozen=True, slots=True)
class Call:
    entry: Entry
    answers: list[Action]
    waiting: list[Sheet]
    # The table's latest entry. A click carries it back, which shows up a double click.
    seen: int

    @property
    def score(self) -> Score:
        return Score(self.entry.asked["score"])


@writes
def call(
    table: Table, ability: str, action: str = "", edge: str | None = None, players: str = ""
) -> Call:
    table.require_gm("call for a check")
    return open_call(table, called_heroes(table, players), ability, action, edge)


def open_call(
    table: Table, called: Sequence[Sheet], ability: str, action: str, edge: str | None, **more: int
) -> Call:
    ids = [each.id for each in called]
    asked = {"score": find_score(ability), "edge": edge, "called": ids, **more}
    # It touches nobody, so that being called ends no offer of a burn.
    entry = table.record("call", text=actions.action_text(action), asked=asked).entry
    return gather(table, entry.number)


@writes
def roll(table: Table, number: int, seen: int, *, prayer: bool = False) -> Call:
    call = gather(table, number)
    theirs = [each for each in call.answers if table.owns(each.account.sheet)]
    waiting = [sheet for sheet in call.waiting if table.owns(sheet)]
    if not waiting and not theirs:
        way = "use the menu to roll for the absent" if table.is_gm else "ask the GM, or use /check"
        raise Refusal(f"No hero of yours was called: {way}.")
    if not waiting or any(each.first > seen for each in theirs):
        raise Refusal("You have answered this call: your result is on its card.")
    able = [sheet for sheet in waiting if may_pray(sheet.character, call.score)]
    if prayer and not able:
        raise Refusal(f"Prayer is for an ability of 1, and {waiting[0].name} has more: press Roll.")
    _play(table, call, (able if prayer else waiting)[0], prayer=prayer)
    return gather(table, number)


@writes
def answer_for_absent(table: Table, number: int, ids: Collection[int]) -> Call:
    table.require_gm("roll for the absent")
    return answer_for(table, gather(table, number), ids)


def answer_for(table: Table, call: Call, ids: Collection[int]) -> Call:
    absent = [sheet for sheet in call.waiting if sheet.id in ids]
    if not absent:
        raise Refusal("They have answered already: their results are on the card.")
    for sheet in absent:
        _play(table, call, sheet)
    return gather(table, call.entry.number)


@writes
def burn(table: Table, number: int, seen: int) -> Call | list[Action]:
    """Burn for the caller's own hero. A GM, who may burn for anyone, gets the offers to pick."""
    answers = gather(table, number).answers
    theirs = [each for each in answers if table.owns(each.account.sheet)]
    offers = [each for each in answers if each.can_burn] if table.is_gm else []
    # A foe is the GM's own, and alone leaves nothing to pick.
    if len(offers) == 1 and offers[0].account.sheet.character.is_foe:
        theirs = offers
    if any(each.account.entry.number > seen for each in theirs):
        raise Refusal("Your die has just changed: look at the card before you press Burn again.")
    if own := next((each for each in theirs if each.can_burn), None):
        play_burn(table, own)
        return gather(table, number)
    if offers:
        return offers
    raise Refusal(
        "You have no burn on offer here. It takes a failure and a blessing or a saved advantage, "
        "and lapses when anything else happens to your hero: see their latest card, or play on."
    )


@reads
def for_the_gm(table: Table, number: int) -> Call:
    table.require_gm("use that button")
    return gather(table, number)


def _play(table: Table, call: Call, sheet: Sheet, *, prayer: bool = False) -> None:
    attempt = find_attempt(call.score, call.entry.asked["edge"], prayer=prayer)
    # The words of the call stay in the GM's entry, where an erasure will find them.
    actions.play(table, sheet, attempt, call=call.entry.number, battle=call.entry.battle)


def gather(table: Table, number: int) -> Call:
    journal = table.store.journal
    entry = actions.live_origin(table, number)
    sheets = table.store.sheets.get(entry.asked["called"])
    firsts = [each for each in journal.children([number]) if each.kind in ("check", "pray")]
    followers = journal.children(first.number for first in firsts)
    answers = [
        actions.as_it_stands(
            table,
            first,
            [each for each in followers if each.parent == first.number],
            sheets[first.character_ids[0]],
        )
        for first in firsts
    ]
    answered = {first.character_ids[0] for first in firsts}
    waiting = [
        sheet
        for sheet in map(sheets.__getitem__, entry.asked["called"])
        if sheet.id not in answered and sheet.standing in LISTED and not sheet.character.dead
    ]
    return Call(entry, answers, waiting, table.store.last_entry)
