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
    mentions,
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
    """What is asked, each answer so far, who is yet to roll, and one hint."""
    entry, score, edge = call.entry, call.score, call.attempt().edge
    few = len(call.answers) + len(call.waiting) <= _FEW
    terms = dotted(f"d{score.sides}", SCORE_HINTS[score])
    if edge:
        terms = dotted(terms, f"with {edge}")
    head = [*quoted(entry.text), terms]
    tail = _waiting_lines(call, few=few)
    if hint := _hint(call):
        tail += ["", hint]
    blocks = [answer_lines(answer, few=few) for answer in call.answers]
    room = BODY_LIMIT - length([*head, *tail]) - 2 * len(blocks)
    answers = [line for block in fit_blocks(blocks, room) for line in ("", *block)]

    players = players_of(call.waiting)
    beats = [beat for answer in call.answers for beat in answer.view.beats]
    return Card(
        dotted(titles.call(entry), fates(beats)),
        [*head, *answers, *tail],
        _footer(call, few=few),
        Tone.OMEN if call.waiting else Tone.PLAIN,
        controls=_controls(call),
        content=mentions(players),
        pings=players,
        shows=SharedCard("call", entry.number),
    )


def _waiting_lines(call: Call, *, few: bool) -> list[str]:
    """Who is yet to roll and by when, or that the call is closed."""
    if call.is_closed:
        return ["", "The GM has closed this call."]
    if not call.waiting:
        return []
    name_limit = 50 if few else 20
    names = []
    for sheet in call.waiting:
        name = name_of(sheet, name_limit)
        if sheet.away:
            name += " (away)"
        names.append(name)
    return ["", f"**Yet to roll:** {', '.join(names)}", *deadline_lines(_deadline(call))]


def _footer(call: Call, *, few: bool) -> str:
    pieces = []
    if call.answers:
        successes = sum(answer.roll.success for answer in call.answers)
        pieces.append(f"{successes} of {len(call.answers)} succeeded")
    if not few:
        pieces.append("/log has every line")
    return dotted(*pieces, f"#{call.entry.number}")


def _deadline(call: Call) -> Deadline | None:
    if not call.holding_up:
        return None
    return call.deadline


def answer_lines(answer: Action, *, few: bool) -> list[str]:
    """One hero's verdict, and under it the dice and what they now hold."""
    sheet, view = answer.view.sheet, answer.view
    name_limit = 50 if few else 14
    heading = dotted(f"**{name_of(sheet, name_limit)}**", verdict(answer.roll))
    if view.kind == "pray":
        heading += " (prayer)"
    lines = beat_lines(view.beats)
    if few:
        opening = presentation_of(view).opening(view)
        lines = [*opening, *lines, *follow_up_lines(view, view.parts[0]), *narration_of(view)]
    held = [status_line(sheet)]
    if answer.can_burn and answer.burn_forfeits_a_rise:
        held.append("may Burn, which gives up that rise")
    elif answer.can_burn:
        held.append("may Burn")
    if view.details.by_bot:
        held.append("rolled by the bot")
    now = dotted(*held, f"#{view.number}")
    return [heading, *indented([*lines, f"Now: {now}"])]


def _hint(call: Call) -> str:
    """The one thing that those who are called most need to know, if there is any."""
    at_risk = [name_of(s, 20) for s in call.waiting if action_can_doom(s.character, call.attempt())]
    if len(at_risk) > 3:
        return f"**It can doom {len(at_risk)} of those called.**"
    if at_risk:
        return f"**It can doom {listed(at_risk)}.**"
    if any(comes_first(sheet.character, call.score) for sheet in call.waiting):
        return "With any madness, this roll brings a madness check."
    if _can_pray(call):
        return "With a score of 1, Pray has twice the chance."
    if any(answer.can_burn for answer in call.answers):
        return "Burn spends a blessing or a saved advantage to roll again."
    if any(answer.can_overreach for answer in call.answers):
        return "".join(overreach_hint(call.entry))
    return ""


def _can_pray(call: Call) -> bool:
    return any(may_pray(sheet.character, call.score) for sheet in call.waiting)


def _controls(call: Call) -> list[Control]:
    number = call.entry.number
    controls: list[Control] = []
    if call.waiting:
        controls.append(Button("Roll", CallRollButton(number, call.as_of), "primary"))
    if _can_pray(call):
        controls.append(Button("Pray", CallPrayButton(number, call.as_of), "primary"))
    if any(answer.can_burn for answer in call.answers):
        controls.append(Button("Burn", CallBurnButton(number, call.as_of), "primary"))
    if any(answer.can_overreach for answer in call.answers):
        controls.append(Button("Overreach", CallOverreachButton(number)))
    controls += go_on_buttons(_deadline(call))
    absent = named_options(call.waiting)
    controls += menus("GM: roll for the absent", partial(AbsentMenu, number), absent, many=True)
    return controls


def redraw_call(call: Call) -> Redraw:
    """Those yet to roll stay mentioned. An edit notifies nobody again."""
    return Redraw(call_card(call))


def call_burn_reply(result: Call | BurnChoice) -> list[ReplyPart]:
    """The call redrawn and, if several could burn, a private menu that asks for whom."""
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
