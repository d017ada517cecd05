"""/check and /pray, and how an action stands after its burns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.formats.text import ACTION_LIMIT, one_line
from bot.play.account import Account, step
from bot.play.finding import Who, actor, find_attempt
from bot.play.game import writes
from bot.play.refusal import Refusal
from bot.play.table import Table
from bot.store.entry import Entry, Part
from bot.store.sheets import Sheet
from rules.action import Attempt, act, may_burn
from rules.beats import AbilityRaised, Beat, DieBeat, Faded, Tried
from rules.reading import Roll


class TakenBack(Beat):
    """What a die brought before a burn overturned it. Told, but never stored."""

    brought: tuple[Beat, ...]


@dataclass(frozen=True, slots=True)
class Action:
    """An action as it stands. Its account tells it whole, under the number of its last burn."""

    account: Account
    first: int
    roll: Roll
    can_burn: bool
    can_overreach: bool

    @property
    def burn_forfeits_a_rise(self) -> bool:
        """A failed prayer may have raised the ability, which goes with the die."""
        return self.can_burn and any(isinstance(x, AbilityRaised) for x in self.account.entry.beats)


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
    attempt = find_attempt(ability, edge, prayer=prayer)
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
    battle: int | None = None,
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
            **({"battle": battle} if battle else {}),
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
    chain = burn_chain(first, children)
    followed_by = {entry.kind for entry in children}
    beats = [beat for entry in chain[:-1] for beat in _overturned(entry.beats)]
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


def burn_chain(first: Entry, children: Sequence[Entry]) -> list[Entry]:
    return [first, *(entry for entry in children if entry.kind == "burn")]


def _overturned(beats: list[Beat]) -> list[Beat]:
    kept = through_last_die(beats)
    brought = tuple(beat for beat in beats[len(kept) :] if not isinstance(beat, Faded))
    return [*kept, TakenBack(brought)] if brought else kept


def through_last_die(beats: list[Beat]) -> list[Beat]:
    """Without what an overturned die brought. A failure rolls nothing after itself."""
    last = max(place for place, beat in enumerate(beats) if isinstance(beat, DieBeat))
    return beats[: last + 1]
