"""/check and /pray, and burning an advantage on their failure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.formats.text import ACTION_LIMIT, one_line
from bot.play.account import Account, Step, step
from bot.play.finding import Who, actor, find_score
from bot.play.game import writes
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.store.entry import Entry, Part
from bot.store.sheets import Sheet
from rules.action import Attempt, Edge, act, may_burn
from rules.beats import Beat, DieBeat, Tried, dice_in
from rules.dice import ScriptedDice
from rules.reading import Roll
from rules.scores import Score
from rules.settings import Settings


@dataclass(frozen=True, slots=True)
class Action:
    """An action as it stands. Its account tells it whole, under the number of its last burn."""

    account: Account
    first: int
    roll: Roll
    can_burn: bool
    can_overreach: bool


@writes
def check(
    table: Table,
    who: Who,
    ability: str,
    *,
    action: str = "",
    edge: str | None = None,
    secret: bool = False,
    prayer: bool = False,
) -> Action:
    attempt = Attempt(find_score(ability), Edge(edge) if edge else None, prayer)
    return play(table, actor(table, who), attempt, text=action_text(action), secret=secret)


def action_text(typed: str) -> str:
    if len(text := one_line(typed)) > ACTION_LIMIT:
        raise Refusal(f"An action may have {ACTION_LIMIT} characters at most: shorten it.")
    return text


def play(
    table: Table,
    sheet: Sheet,
    attempt: Attempt,
    *,
    text: str = "",
    secret: bool = False,
    call: int | None = None,
    **asked: int,
) -> Action:
    settings = table.settings
    outcome = act(sheet.character, attempt, table.dice, settings)
    account = table.record(
        "pray" if attempt.prayer else "check",
        step(sheet, outcome),
        text=text,
        # A burn replays under these settings, whatever the table has chosen since.
        asked={
            "score": attempt.score,
            "edge": attempt.edge,
            "hubris_test": settings.hubris_test,
            "seventh_point": settings.seventh_point,
            **asked,
        },
        parent=call,
        secret=secret,
    )
    roll = outcome.roll
    can_burn = may_burn(outcome.character, roll)
    return Action(account, account.entry.number, roll, can_burn, roll.overreach > 0)


def recall(table: Table, number: int) -> Action:
    """The action that this entry is part of."""
    first = live_origin(table, number)
    sheets = table.store.sheets.get(first.character_ids)
    return as_it_stands(
        table, first, table.store.journal.children([first.number]), *sheets.values()
    )


def live_origin(table: Table, number: int) -> Entry:
    entry = table.store.journal.get(number)
    if entry and entry.origin != number:
        entry = table.store.journal.get(entry.origin)
    if entry is None or entry.undone:
        raise Refusal("That has been undone or erased: see /log for how things stand.")
    return entry


def as_it_stands(table: Table, first: Entry, children: Sequence[Entry], sheet: Sheet) -> Action:
    chain = _chain(first, children)
    followed_by = {entry.kind for entry in children}
    beats = [beat for entry in chain[:-1] for beat in _through_last_die(entry.beats)]
    beats += chain[-1].beats
    whole = replace(first, number=chain[-1].number, parts=(Part(sheet.id, tuple(beats)),))
    roll = [beat.die for beat in beats if isinstance(beat, Tried)][-1]
    hidden = first.secret and "reveal" not in followed_by
    return Action(
        Account(whole, {sheet.id: sheet}, table.is_gm, hidden),
        first.number,
        roll,
        can_burn=may_burn(sheet.character, roll) and table.latest(sheet) == whole.number,
        can_overreach=roll.overreach > 0 and "overreach" not in followed_by,
    )


@writes
def burn(table: Table, number: int) -> Action:
    """`number` is the entry that the clicked card shows, so that a second click finds it stale."""
    action = recall(table, number)
    sheet = actor(table, action.account.sheet.id)
    if action.account.entry.number != number:
        raise Refusal("That die has been re-rolled already: see its latest card, or /log.")
    if not action.can_burn:
        raise Refusal(
            f"Too late to burn: something has happened to {sheet.name} since. "
            "Play on, or ask a GM to /undo it."
        )
    return play_burn(table, action)


def play_burn(table: Table, action: Action) -> Action:
    """Play the action anew, from the sheet as it was, with the same dice and then fresh ones."""
    first = live_origin(table, action.first)
    chain = _chain(first, table.store.journal.children([first.number]))
    sheet = as_it_was = action.account.sheet
    for entry in reversed(chain):
        as_it_was = as_it_was.with_fields(entry.touches[0].before())

    asked = first.asked
    edge = Edge(asked["edge"]) if asked["edge"] else None
    attempt = Attempt(Score(asked["score"]), edge, first.kind == "pray", burns=len(chain))
    told = _through_last_die(action.account.entry.beats)
    dice = ScriptedDice((die.face for die in dice_in(told)), then=table.dice)
    settings = Settings(asked["hubris_test"], asked["seventh_point"])
    outcome = act(as_it_was.character, attempt, dice, settings)

    fresh = Step(sheet, sheet.having(outcome.character), outcome.beats[len(told) :])
    table.record("burn", fresh, parent=first.number, secret=first.secret)
    return recall(table, first.number)


def _chain(first: Entry, children: Sequence[Entry]) -> list[Entry]:
    return [first, *(entry for entry in children if entry.kind == "burn")]


def _through_last_die(beats: list[Beat]) -> list[Beat]:
    """Without what an overturned die brought. A failure rolls nothing after itself."""
    last = max(place for place, beat in enumerate(beats) if isinstance(beat, DieBeat))
    return beats[: last + 1]
