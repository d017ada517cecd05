"""Asking before what is hard to take back."""

from collections.abc import Sequence
from fractions import Fraction

from bot.cards.core.card import Button, Card, Control, Redraw, Tone
from bot.cards.core.control_id import ControlId
from bot.cards.core.words import percent

DOOM_RULE = "At madness 7 a hero is **doomed**, and dies at the next battle's end or nightfall."
DONE = Redraw(Card(content="Done."))
CANCELLED = Redraw(Card(content="Cancelled: nothing has changed."))


class CancelButton(ControlId, prefix="cancel"):
    pass


def ask(title: str, lines: Sequence[str], confirm_id: ControlId, *more: Control) -> Card:
    buttons = [Button("Confirm", confirm_id, "danger"), Button("Cancel", CancelButton())]
    return Card(title, lines, tone=Tone.OMEN, controls=[*buttons, *more], private=True)


def doom_lines(chance: Fraction) -> list[str]:
    risk = "**this dooms on any roll**" if chance == 1 else f"**{percent(chance)} chance of doom**"
    return [f"Madness is 6: {risk}.", DOOM_RULE]
