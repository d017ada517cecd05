"""/gm call: one check asked of many, and their answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.play.calls.call_targets import called_heroes
from bot.play.core.context import Table
from bot.play.core.game import reads, writes
from bot.play.core.guard import Confirmed, Question, Stale, guard
from bot.play.core.lookup import actor, find_attempt, find_score, in_play
from bot.play.core.refusal import Refusal
from bot.play.rolls import actions
from bot.play.rolls.actions import Action
from bot.play.rolls.burning import play_burn
from bot.store.entry import Entry
from bot.store.sheets import LISTED, Sheet
from rules.action import Attempt
from rules.folly import may_pray
from rules.forbidden import require_living
from rules.scores import Score


@dataclass(frozen=True, slots=True)
class Call:
    entry: Entry
    answers: list[Action]
    waiting: list[Sheet]
    # Those who died, retired or were deleted before they answered.
    unable: list[Sheet]
    # The table's latest entry. A click carries it back, which shows up a double click.
    seen: int

    @property
    def score(self) -> Score:
        return Score(self.entry.asked["score"])

    def attempt(self, *, prayer: bool = False) -> Attempt:
        return find_attempt(self.score, self.entry.asked["edge"], prayer=prayer)


@dataclass(frozen=True, slots=True)
class AnswerQuestion(Question):
    call: Call
    # Those whom the roll can doom.
    at_risk: list[Sheet]
    draft_id: int


@dataclass(frozen=True, slots=True)
class BurnChoice:
    call: Call
    offers: list[Action]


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
def roll(table: Table, number: int, seen: int, *, prayer: bool = False) -> Call | AnswerQuestion:
    call = gather(table, number)
    theirs = [each for each in call.answers if table.owns(each.account.sheet)]
    waiting = [sheet for sheet in call.waiting if table.owns(sheet)]
    if not waiting:
        _refuse_the_unable(table, [sheet for sheet in call.unable if table.owns(sheet)])
    if not waiting and not theirs:
        way = "use the menu to roll for the absent" if table.is_gm else "ask the GM, or use /check"
        raise Refusal(f"No hero of yours was called: {way}.")
    if not waiting or any(each.first > seen for each in theirs):
        raise Refusal("You have answered this call: your result is on its card.")
    able = [sheet for sheet in waiting if may_pray(sheet.character, call.score)]
    if prayer and not able:
        raise Refusal(f"Prayer is for an ability of 1, and {waiting[0].name} has more: press Roll.")
    return _ask_or_answer(table, call, (able if prayer else waiting)[:1], prayer=prayer)


@writes
def answer_for_absent(table: Table, number: int, ids: Collection[int]) -> Call | AnswerQuestion:
    table.require_gm("roll for the absent")
    call = gather(table, number)
    absent = [sheet for sheet in call.waiting if sheet.id in ids]
    if not absent:
        _refuse_the_unable(table, [sheet for sheet in call.unable if sheet.id in ids])
        raise Refusal("They have answered already: their results are on the card.")
    return _ask_or_answer(table, call, absent)


def _refuse_the_unable(table: Table, unable: list[Sheet]) -> None:
    for sheet in unable:
        require_living(in_play(table, sheet.id).character)


def _ask_or_answer(
    table: Table, call: Call, sheets: list[Sheet], *, prayer: bool = False
) -> Call | AnswerQuestion:
    attempt = call.attempt(prayer=prayer)
    at_risk = [sheet for sheet in sheets if actions.asks_first(table, sheet.character, attempt)]
    if not at_risk:
        return answer_for(table, call, sheets, prayer=prayer)
    body = {"call": call.entry.number, "ids": [sheet.id for sheet in sheets], "prayer": prayer}
    draft = table.store.drafts.add(table.caller.user_id, table.now, body)
    return AnswerQuestion(_guard(table, None, sheets), call, at_risk, draft.id)


@writes
def confirm_answer(table: Table, draft_id: int, confirmed: str) -> Call:
    draft = table.store.drafts.get(draft_id, table.caller.user_id, table.now)
    if draft is None:
        raise Stale
    call = gather(table, draft.body["call"])
    sheets = [actor(table, who) for who in draft.body["ids"]]
    _guard(table, confirmed, sheets)
    table.store.drafts.discard(draft_id)
    return answer_for(table, call, sheets, prayer=draft.body["prayer"])


def _guard(table: Table, confirmed: Confirmed, sheets: list[Sheet]) -> str:
    return guard(table, confirmed, sheets, table.settings.seventh_point, table.settings.hubris_test)


def answer_for(table: Table, call: Call, sheets: list[Sheet], *, prayer: bool = False) -> Call:
    entry = call.entry
    for sheet in sheets:
        # The words of the call stay in the GM's entry, where an erasure will find them.
        actions.play(
            table, sheet, call.attempt(prayer=prayer), call=entry.number, battle=entry.battle
        )
    return gather(table, entry.number)


@writes
def burn(table: Table, number: int, seen: int) -> Call | BurnChoice:
    """It asks for whom, unless the one offer open to the caller is their own hero's or a foe's."""
    call = gather(table, number)
    theirs = [each for each in call.answers if table.owns(each.account.sheet)]
    offers = [each for each in (call.answers if table.is_gm else theirs) if each.can_burn]
    alone = len(offers) == 1 and (offers[0] in theirs or offers[0].account.sheet.character.is_foe)
    if offers and not alone:
        return BurnChoice(call, offers)
    if any(each.account.entry.number > seen for each in offers or theirs):
        # Burning blind could spend an advantage on a die that the player has not seen.
        return call
    if not offers:
        raise Refusal(
            "You have no burn on offer here. It takes a failure and a blessing or a saved "
            "advantage, and lapses when anything else happens to your hero: "
            "see their latest card, or play on."
        )
    play_burn(table, offers[0])
    return gather(table, number)


@reads
def look(table: Table, number: int) -> Call:
    return gather(table, number)


@reads
def for_the_gm(table: Table, number: int) -> Call:
    table.require_gm("use that button")
    return gather(table, number)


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
    silent = [sheets[who] for who in entry.asked["called"] if who not in answered]
    waiting = [sheet for sheet in silent if sheet.standing in LISTED and not sheet.character.dead]
    unable = [sheet for sheet in silent if sheet not in waiting]
    return Call(entry, answers, waiting, unable, table.store.last_entry)
