"""The card of a call, where the answers gather."""

from functools import partial

from bot.cards.core import titles
from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.card import Button, Card, Control, Option, Redraw, ReplyPart, Tone
from bot.cards.core.control_id import ControlId
from bot.cards.core.deadlines import deadline_lines, go_on_buttons
from bot.cards.core.entries import narration_of
from bot.cards.core.follow_up_lines import follow_up_lines
from bot.cards.core.presentation import presentation_of
from bot.cards.core.questions import for_whom
from bot.cards.core.sizes import BODY_LIMIT, fit_blocks, length, menus
from bot.cards.core.titles import fates, verdict
from bot.cards.core.words import (
    SCORE_HINTS,
    dotted,
    indented,
    listed,
    mention,
    name_of,
    named_options,
    players_of,
    quoted,
    status_line,
)
from bot.cards.rolls.rolls import overreach_hint
from bot.play.calls.calls import BurnChoice, Call
from bot.play.rolls.actions import Action
from bot.store.deadlines import Deadline
from bot.store.shared_cards import SharedCard
from rules.folly import may_pray
from rules.madness import comes_first
from rules.odds import action_can_doom

# With more than this many called, names are cut short and the narration is left out.
_FEW = 12


class CallRollButton(ControlId, prefix="call.roll"):
    number: int
    as_of: int


class CallPrayButton(ControlId, prefix="call.pray"):
    number: int
    as_of: int


class CallBurnButton(ControlId, prefix="call.burn"):
    number: int
    as_of: int


class AbsentMenu(ControlId, prefix="call.absent"):
    number: int
    part: int


class CallOverreachButton(ControlId, prefix="call.overreach"):
    number: int


class BurnForMenu(ControlId, prefix="burn.pick", picks="entry"):
    part: int


class FailureMenu(ControlId, prefix="overreach.pick", picks="entry"):
    part: int


def call_card(call: Call) -> Card:
    entry, score = call.entry, call.score
    called = [*(answer.view.sheet for answer in call.answers), *call.waiting]
    few = len(called) <= _FEW
    edge = f"with {call.attempt().edge}" if call.attempt().edge else ""
    head = [*quoted(entry.text), dotted(f"d{score.sides}", SCORE_HINTS[score], edge)]
    tail = []
    if call.waiting:
        names = (name_of(s, 50 if few else 20) + " (away)" * bool(s.away) for s in call.waiting)
        tail = ["", f"**Yet to roll:** {', '.join(names)}", *deadline_lines(_deadline(call))]
    elif call.is_closed:
        tail = ["", "The GM has closed this call."]
    if hints := _hints(call):
        tail += ["", *hints]
    blocks = [answer_lines(answer, few=few) for answer in call.answers]
    blocks = fit_blocks(blocks, BODY_LIMIT - length([*head, *tail]) - 2 * len(blocks))
    lines = [*head, *(line for block in blocks for line in ("", *block)), *tail]

    successes = sum(answer.roll.success for answer in call.answers)
    tally = f"{successes} of {len(call.answers)} succeeded" if call.answers else ""
    players = players_of(call.waiting)
    beats = [beat for answer in call.answers for beat in answer.view.beats]
    return Card(
        dotted(titles.call(entry), fates(beats)),
        lines,
        dotted(tally, "/log has every line" if not few else "", f"#{entry.number}"),
        Tone.OMEN if call.waiting else Tone.PLAIN,
        controls=_controls(call),
        content=" ".join(map(mention, players)),
        pings=players,
        shows=SharedCard("call", entry.number),
    )


def _deadline(call: Call) -> Deadline | None:
    return call.deadline if call.holding_up else None


def answer_lines(answer: Action, *, few: bool) -> list[str]:
    sheet, view = answer.view.sheet, answer.view
    prayed = " (prayer)" if view.kind == "pray" else ""
    heading = dotted(f"**{name_of(sheet, 50 if few else 14)}**", verdict(answer.roll) + prayed)
    lines = beat_lines(view.beats)
    if few:
        opening = presentation_of(view).opening(view)
        lines = [*opening, *lines, *follow_up_lines(view, view.parts[0]), *narration_of(view)]
    cost = ", which gives up that rise" if answer.burn_forfeits_a_rise else ""
    offer = f"may Burn{cost}" if answer.can_burn else ""
    held = dotted(
        status_line(sheet), offer, "rolled by the bot" * view.details.by_bot, f"#{view.number}"
    )
    return [heading, *indented([*lines, f"Now: {held}"])]


def _hints(call: Call) -> list[str]:
    mad = [sheet for sheet in call.waiting if comes_first(sheet.character, call.score)]
    at_risk = [name_of(s, 20) for s in call.waiting if action_can_doom(s.character, call.attempt())]
    whom = listed(at_risk) if len(at_risk) <= 3 else f"{len(at_risk)} of those called"
    hints = (
        (at_risk, f"**It can doom {whom}.**"),
        (mad, "With any madness, this roll brings a madness check."),
        (_can_pray(call), "With a score of 1, Pray has twice the chance."),
        (
            any(answer.can_burn for answer in call.answers),
            "Burn spends a blessing or a saved advantage to roll again.",
        ),
    )
    overreached = any(answer.can_overreach for answer in call.answers)
    lines = [hint for offered, hint in hints if offered]
    return (lines or (overreach_hint(call.entry) if overreached else []))[:1]


def _can_pray(call: Call) -> bool:
    return any(may_pray(sheet.character, call.score) for sheet in call.waiting)


def _controls(call: Call) -> list[Control]:
    number = call.entry.number
    offers = (
        (call.waiting, Button("Roll", CallRollButton(number, call.as_of), "primary")),
        (_can_pray(call), Button("Pray", CallPrayButton(number, call.as_of), "primary")),
        (
            any(answer.can_burn for answer in call.answers),
            Button("Burn", CallBurnButton(number, call.as_of), "primary"),
        ),
        (
            any(answer.can_overreach for answer in call.answers),
            Button("Overreach", CallOverreachButton(number)),
        ),
    )
    absent = named_options(call.waiting)
    return [
        *(button for offered, button in offers if offered),
        *go_on_buttons(_deadline(call)),
        *menus("GM: roll for the absent", partial(AbsentMenu, number), absent, many=True),
    ]


def redraw_call(call: Call) -> Redraw:
    """Those yet to roll stay mentioned. An edit notifies nobody again."""
    return Redraw(call_card(call))


def call_burn_reply(result: Call | BurnChoice) -> list[ReplyPart]:
    if isinstance(result, Call):
        return [redraw_call(result)]
    options = [Option(o.view.sheet.name, str(o.view.number)) for o in result.offers]
    return [redraw_call(result.call), for_whom("Burn", BurnForMenu, options)]


def failures_card(actions: list[Action]) -> Card:
    """The failures among these whose overreach a GM may still use."""
    options = [
        Option(each.view.sheet.name, str(each.view.number), f"overreach {each.roll.overreach}")
        for each in actions
        if each.can_overreach and not each.view.sheet.deleted
    ]
    if not options:
        return Card(content="Every overreach here has been used: see /log.", private=True)
    controls = menus("Pick a failure", FailureMenu, options)
    return Card("Overreach", ["Whose failure has a price?"], controls=controls, private=True)
