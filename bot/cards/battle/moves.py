"""What comes of a move in a battle: the board, a card of its own, or a question."""

from dataclasses import replace
from functools import partial

from bot.cards.battle.board import board_card, board_reply, next_board
from bot.cards.battle.fighters import foe_summary
from bot.cards.battle.forecast import NewFoesForecastButton
from bot.cards.core.card import Button, Card, Redraw, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import battle_buttons, entry_card
from bot.cards.core.questions import DOOM_RULE, FURY_DOOMS, ask, doom_lines, for_whom, question_card
from bot.cards.core.words import dotted, listed, name_of, named_options
from bot.cards.heroes.menus import PageButton
from bot.cards.heroes.sheet_lines import score_lines
from bot.cards.rolls.rolls import roll_card
from bot.formats.labels import label_of
from bot.play.battle.battles import JoiningDooms
from bot.play.battle.fights import BattleUpdate
from bot.play.battle.tactics import ContestCanDoom, RiskyInvocation
from bot.play.battle.turns import AttackCanDoom, TurnMove, TurnResult
from bot.play.core.entry_view import EntryView
from bot.play.rolls.actions import Action
from rules.battle.turns import AttackRisk


class FighterMenu(ControlId, prefix="board.who"):
    battle_id: int
    round: int
    move: TurnMove
    as_of: int
    # With 0, the fighter attacks its usual target.
    target: int
    part: int


def turn_reply(result: TurnResult) -> list[ReplyPart]:
    """The board after a turn or, for one who has several fighters, a menu to pick one."""
    if isinstance(result, BattleUpdate):
        return board_reply(result)
    view, place = result.view, (result.view.battle.id, result.view.battle.round)
    menu = partial(FighterMenu, *place, result.move, view.as_of, result.target or 0)
    whom = for_whom(result.move.capitalize(), menu, named_options(result.fighters))
    return [Redraw(board_card(view)), whom]


def typed_attack_reply(result: tuple[Action, BattleUpdate]) -> list[ReplyPart]:
    """The roll's own card, and the next board if it ended the round."""
    action, update = result
    return [roll_card(action), *next_board(update)]


def typed_burn_reply(result: tuple[Action, BattleUpdate]) -> list[ReplyPart]:
    """The roll's card with its new die, and the next board if it ended the round."""
    action, update = result
    return [Redraw(roll_card(action)), *next_board(update)]


def battle_entry_card(view: EntryView) -> Card:
    """An entry's card, with the way back to its battle if it has one."""
    return replace(entry_card(view), controls=battle_buttons(view))


def news_reply(update: BattleUpdate) -> list[ReplyPart]:
    """The card of a move that was made away from the board, and any board that follows."""
    return [battle_entry_card(update.entries[0]), *next_board(update)]


@question_card.register
def _ask_to_join(question: JoiningDooms, draft_id: int) -> Card:
    return ask(draft_id, f"Take {name_of(question.sheet)} into battle?", [FURY_DOOMS])


@question_card.register
def _ask_to_attack(question: AttackCanDoom, draft_id: int) -> Card:
    risks: dict[AttackRisk, str] = {
        "fury": FURY_DOOMS,
        "die": f"At madness 6, **a 20 dooms**, since Discord is at its limit. {DOOM_RULE}",
        "kill": f"At madness 6, **a kill dooms**, since it feeds a Rout of 18. {DOOM_RULE}",
    }
    return ask(draft_id, f"Attack with {name_of(question.sheet)}?", [risks[question.by]])


@question_card.register
def _ask_to_invoke(question: RiskyInvocation, draft_id: int) -> Card:
    sheet, mania = question.sheet, label_of(question.mania)
    hero, points = sheet.character, sheet.character.score(question.mania)
    lines = [f"It brings a madness check, at madness {hero.madness}. {DOOM_RULE}"]
    if question.doom:
        lines = doom_lines(question.doom)
    if not points:
        lines.insert(0, f"{name_of(sheet)} has **{mania} 0**, so invoking it counts for nothing.")
    return ask(draft_id, f"Invoke {mania} {points}?", lines)


@question_card.register
def _ask_to_lead(question: ContestCanDoom, draft_id: int) -> Card:
    name = name_of(question.leader)
    lines = [f"At madness 6, **rolling Pathos can doom {name}**.", DOOM_RULE]
    return ask(draft_id, f"Let {name} lead in the contest?", lines)


def new_foes_reply(view: EntryView) -> list[ReplyPart]:
    """New foes' numbers for the GM and then, if they have joined a battle, a card for all."""
    foe = view.sheet.character
    names = listed(name_of(sheet) for sheet in view.cast.values())
    controls = []
    if foe.ally:
        names = dotted(names, "allied")
    else:
        controls.append(Button("Forecast", NewFoesForecastButton(view.number)))
    lines = [names, foe_summary(foe), *score_lines(foe)]
    if view.sheet.hidden:
        lines.append("Hidden from players, until brought into a battle or used in public.")
    # This goes first, since anyone can read the options of a command that answers in public.
    numbers = Card("For the GM alone", lines, f"#{view.number}", controls=controls, private=True)
    if view.sheet.hidden:
        return [numbers]
    card = battle_entry_card(view)
    return [
        numbers,
        replace(card, controls=[*card.controls, Button("Peek", PageButton(view.sheet.id))]),
    ]
