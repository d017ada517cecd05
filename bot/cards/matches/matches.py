"""The card of a match: the lead as a track, and each exchange."""

import math
import tomllib
from dataclasses import replace
from importlib import resources

from bot.cards.calls.calls import failures_card
from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.card import Button, Card, Control, Menu, Redraw, ReplyPart, Tone
from bot.cards.core.control_id import ControlId
from bot.cards.core.deadlines import deadline_lines, go_on_buttons
from bot.cards.core.narration import narrated
from bot.cards.core.questions import for_whom
from bot.cards.core.titles import fates
from bot.cards.core.words import (
    counted,
    dotted,
    indented,
    listed,
    mentions,
    name_of,
    named_options,
    players_of,
    quoted,
)
from bot.formats.labels import label_of
from bot.play.matches.matches import SideMove, WhichSide
from bot.play.matches.state import Match
from bot.play.rolls.actions import Action
from bot.store.deadlines import Deadline
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.beats import Tried
from rules.folly import may_pray
from rules.matches import FORMS

_TEXT = resources.files(__package__).joinpath("narration.toml").read_text("utf-8")
# Form -> "gain", "loss", "win" or "draw" -> lines.
MATCH_LINES: dict[str, dict[str, list[str]]] = tomllib.loads(_TEXT)


# Cells on each side of the track's middle.
_HALF = 5
_NAME = 20


class MatchRollButton(ControlId, prefix="match.roll"):
    number: int
    exchange: int
    prayer: bool


class MatchAbsentMenu(ControlId, prefix="match.absent"):
    number: int
    exchange: int


class MatchBurnButton(ControlId, prefix="match.burn"):
    number: int
    as_of: int


class RollItOutButton(ControlId, prefix="match.roll_out"):
    number: int


class ConcedeButton(ControlId, prefix="match.concede"):
    number: int


class SideMenu(ControlId, prefix="match.side"):
    number: int
    move: SideMove
    as_of: int


class MatchOverreachButton(ControlId, prefix="match.overreach"):
    number: int


def match_card(match: Match) -> Card:
    """The match as it stands, with a line of narration, who is to roll, and its controls."""
    lines = [*match_lines(match), *_narration(match), *to_roll_lines(match)]
    players = players_of(match.holding_up)
    beats = [beat for actions in match.actions for action in actions for beat in action.view.beats]
    length, progress = FORMS[match.details.form].exchanges, ""
    if length > 1 and not match.outcome.over:
        progress = f"exchange {match.exchange} of at most {length}"
    return Card(
        dotted(_verdict(match), fates(beats)),
        lines,
        dotted(progress, f"#{match.entry.number}"),
        Tone.PLAIN if match.outcome.over else Tone.OMEN,
        controls=_controls(match),
        content=mentions(players),
        pings=players,
        shows=SharedCard("match", match.entry.number),
    )


def match_lines(match: Match) -> list[str]:
    """The stakes and terms, the track, who leads or has won, and each exchange."""
    details = match.details
    scores = " against ".join(map(label_of, dict.fromkeys(details.scores)))
    length, terms = FORMS[details.form].exchanges, "one exchange"
    if length > 1:
        terms = f"first to lead by {details.goal}, or ahead after {length} exchanges"
    lines = [*quoted(match.entry.text), dotted(scores, terms), "", _track(match), _standing(match)]
    if exchanges := _exchanges(match):
        lines += ["", *exchanges, *_rolled_by_the_bot(match)]
    return lines


def to_roll_lines(match: Match) -> list[str]:
    """Who is yet to roll in this exchange, and by when."""
    if not match.waiting:
        return []
    heroes = [sheet for sheet in match.waiting if not sheet.character.is_foe]
    names = listed(name_of(sheet, _NAME) + _how_rolled(match, sheet) for sheet in heroes)
    return ["", f"**To roll:** {names or 'the GM'}", *deadline_lines(_deadline(match))]


def _how_rolled(match: Match, sheet: Sheet) -> str:
    if sheet.away:
        return " (away)"
    if sheet.id in match.rolling_out:
        return " (rolling it out)"
    return ""


def _deadline(match: Match) -> Deadline | None:
    if not match.holding_up:
        return None
    return match.deadline


def challenge_card(match: Match) -> Card:
    """A new match's card, which pings the rival and not the challenger."""
    card = match_card(match)
    players = [player for player in card.pings if player != match.entry.user_id]
    return replace(card, content=mentions(players), pings=players)


def _verdict(match: Match) -> str:
    """The card's title."""
    form, names = match.details.form.capitalize(), [name_of(sheet, 40) for sheet in match.sides]
    if not match.outcome.over:
        return dotted(form, " against ".join(names))
    if match.outcome.is_closed:
        return dotted("Closed by the GM", form)
    if match.outcome.winner is None:
        return dotted("A draw", form)
    return dotted(f"{names[match.details.sides.index(match.outcome.winner)]} wins", form)


def _track(match: Match) -> str:
    """Such as "Eteus ▱▱▰▰▰◆▱▱▱▱▱ Wolf", filled toward whoever leads."""
    lead, goal = match.outcome.leads.lead, match.details.goal
    first, second = (name_of(sheet, 12) for sheet in match.sides)
    # Scale the lead so that the goal is the end of the track, and a lead of 1 still shows.
    filled = min(_HALF - 1, math.ceil(abs(lead) * _HALF / goal))
    if abs(lead) >= goal:
        filled = _HALF
    cells, empty = "▰" * filled, "▱" * _HALF
    if lead > 0:
        return f"{first} {cells.rjust(_HALF, '▱')}◆{empty} {second}"
    return f"{first} {empty}◆{cells.ljust(_HALF, '▱')} {second}"


def _standing(match: Match) -> str:
    """Who leads or, once it is over, who has won and why."""
    outcome, lead = match.outcome, match.outcome.leads.lead
    names = {sheet.id: name_of(sheet, _NAME) for sheet in match.sides}
    if outcome.winner and outcome.conceded_by:
        return f"**{names[outcome.conceded_by]} concedes, so {names[outcome.winner]} wins.**"
    if outcome.winner and outcome.forfeited_by:
        return f"**{names[outcome.forfeited_by]} cannot go on, so {names[outcome.winner]} wins.**"
    if not outcome.leads.over:
        if lead:
            return f"**{_leader(match, lead)} leads by {abs(lead)}.**"
        return "Level."
    played = len(outcome.leads.leads)
    when = ""
    if abs(lead) < match.details.goal and played > 1:
        when = f" when the {played} exchanges ran out"
    if lead:
        return f"**{_leader(match, lead)} wins, ahead by {abs(lead)}{when}.**"
    return f"**A draw: level{when}.**"


def _leader(match: Match, lead: int) -> str:
    challenger, rival = match.sides
    if lead > 0:
        return name_of(challenger, _NAME)
    return name_of(rival, _NAME)


def _exchanges(match: Match) -> list[str]:
    """A line for each exchange, with its dice and who gained."""
    lines, leads, latest = [], (0, *match.outcome.leads.leads), match.latest
    for place in range(max(map(len, match.actions))):
        actions = [each[place] for each in match.actions if place < len(each)]
        result = ""
        if place + 1 < len(leads):
            gain = leads[place + 1] - leads[place]
            result = " → no gain"
            if gain:
                result = f" → {_leader(match, gain)} +{abs(gain)}"
        lines.append(f"`{place + 1}` {', '.join(map(_die, actions))}{result}")
        if actions == latest:
            lines += indented(line for action in actions for line in _how_it_fell(match, action))
    return lines


def _die(action: Action) -> str:
    told = f"{name_of(action.view.sheet, 12)} **{action.roll.face}**"
    if action.roll.success:
        return told
    return f"{told} (fails)"


def _rolled_by_the_bot(match: Match) -> list[str]:
    """Said once, and only of heroes, since the bot always rolls for a foe."""
    told = []
    for sheet, actions in zip(match.sides, match.actions, strict=True):
        times = sum(action.view.details.by_bot for action in actions)
        if times and not sheet.character.is_foe:
            told.append(f"{counted(times, 'exchange')} for {name_of(sheet, _NAME)}")
    if not told:
        return []
    return [f"The bot rolled {listed(told)}."]


def _how_it_fell(match: Match, action: Action) -> list[str]:
    """Of the latest exchange, all but a plain die is told. The log keeps the earlier ones."""
    sheet, beats = action.view.sheet, action.view.beats
    lines = []
    if not all(isinstance(beat, Tried) for beat in beats):
        lines += beat_lines(beats, foe=sheet.character.is_foe)
    if action in match.burns:
        lines.append("May **Burn**.")
    if lines:
        lines[0] = f"{name_of(sheet, _NAME)}: {lines[0]}"
    return lines


def _narration(match: Match) -> list[str]:
    """A line for the end, or for the latest gain or loss of the hero's side."""
    leads = (0, *match.outcome.leads.leads)
    if match.outcome.is_closed:
        return []
    if match.outcome.over:
        moment = "win" if match.outcome.winner else "draw"
    elif len(leads) == 1 or leads[-1] == leads[-2]:
        return []
    else:
        challenger_gained = leads[-1] > leads[-2]
        told_for_rival = match.sides[0].character.is_foe
        moment = "loss" if challenger_gained == told_for_rival else "gain"
    lines = MATCH_LINES[match.details.form][moment]
    return ["", *narrated(lines, match.entry.number + match.exchange)]


def _controls(match: Match) -> list[Control]:
    number, exchange, waiting = match.entry.number, match.exchange, match.waiting
    controls: list[Control] = []
    if waiting:
        controls.append(Button("Roll", MatchRollButton(number, exchange, prayer=False), "primary"))
    if any(may_pray(sheet.character, match.attempt(sheet).score) for sheet in waiting):
        controls.append(Button("Pray", MatchRollButton(number, exchange, prayer=True), "primary"))
    if match.burns:
        controls.append(Button("Burn", MatchBurnButton(number, match.as_of), "primary"))
    if match.holding_up and FORMS[match.details.form].exchanges > 1:
        controls.append(Button("Roll it out", RollItOutButton(number)))
    if waiting:
        controls.append(Button("Concede", ConcedeButton(number)))
    if any(each.can_overreach for each in match.latest):
        controls.append(Button("Overreach", MatchOverreachButton(number)))
    controls += go_on_buttons(_deadline(match))
    if waiting:
        menu_id, absent = MatchAbsentMenu(number, exchange), named_options(waiting)
        controls.append(Menu("GM: roll for the absent", menu_id, absent, most=len(absent)))
    return controls


def failures_reply(match: Match) -> list[ReplyPart]:
    """The match redrawn, and a private menu of the failures that a GM can put a price on."""
    return [Redraw(match_card(match)), failures_card(match.latest)]


def match_reply(result: Match | WhichSide) -> list[ReplyPart]:
    """The match redrawn and, if the move could be for either side, a menu that asks which."""
    if isinstance(result, Match):
        return [Redraw(match_card(result))]
    menu = SideMenu(result.match.entry.number, result.move, result.match.as_of)
    whom = for_whom(result.move.capitalize(), lambda _: menu, named_options(result.sides))
    return [Redraw(match_card(result.match)), whom]
