"""Asking before what is hard to take back. Each feature words its own questions."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import singledispatch

from bot.cards.core.card import Button, Card, Control, Option, Redraw, Tone
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import menus
from bot.cards.core.words import percent
from bot.play.core.questions import Question
from rules.action import Attempt
from rules.character import Character
from rules.madness import comes_first
from rules.odds import action_can_doom
from rules.settings import DEFAULTS, Settings

DOOM_RULE = "At madness 7 a hero is **doomed**, and dies at the next battle's end or nightfall."
FURY_DOOMS = f"The fury raises madness from 6 to 7. {DOOM_RULE}"
DONE = Redraw(Card(content="Done."))
CANCELLED = Redraw(Card(content="Cancelled: nothing has changed."))


class ConfirmButton(ControlId, prefix="confirm"):
    draft_id: int


class CancelButton(ControlId, prefix="cancel"):
    draft_id: int = 0


@singledispatch
def question_card(question: Question, _draft_id: int) -> Card:
    """The card of any question. Mark a function with `@question_card.register` to word one."""
    raise NotImplementedError(f"{type(question).__name__} has no card")


def ask(draft_id: int, title: str, lines: Sequence[str], *more: Control) -> Card:
    buttons = [
        Button("Confirm", ConfirmButton(draft_id), "danger"),
        Button("Cancel", CancelButton(draft_id)),
    ]
    return Card(title, lines, tone=Tone.OMEN, controls=[*buttons, *more], private=True)


def doom_lines(chance: Fraction) -> list[str]:
    if chance == 1:
        return ["Madness is 6: **this dooms on any roll**.", DOOM_RULE]
    return [f"Madness is 6: **{percent(chance)} chance of doom**.", DOOM_RULE]


def madness_warning(attempt: Attempt, hero: Character | None, settings: Settings = DEFAULTS) -> str:
    if hero is None:
        return ""
    dooms = action_can_doom(hero, attempt, settings)
    brings_a_check = comes_first(hero, attempt.score)
    if brings_a_check and dooms:
        return "brings a madness check, which can doom"
    if brings_a_check:
        return "brings a madness check"
    if not dooms:
        return ""
    return "can doom"


def for_whom(verb: str, menu: Callable[[int], ControlId], options: Sequence[Option]) -> Card:
    """Ask a GM, or the player of several heroes, whom a move is for."""
    return Card(verb, ["For whom?"], controls=menus(f"{verb} for", menu, options), private=True)
