"""A deadline, on the card of whatever waits for it."""

from bot.cards.core.card import Button
from bot.cards.core.control_id import ControlId
from bot.store.deadlines import Deadline
from bot.store.shared_cards import CardKind, SharedCard


class GoOnButton(ControlId, prefix="go_on"):
    kind: CardKind
    # One of these is 0. They are apart because a control's campaign is found by its field's name.
    battle_id: int
    number: int

    @property
    def card(self) -> SharedCard:
        return SharedCard(self.kind, self.battle_id or self.number)


def when(at: int) -> str:
    """Discord shows this in each reader's own time."""
    return f"<t:{at}:R> (<t:{at}:f>)"


def deadline_lines(deadline: Deadline | None) -> list[str]:
    """The line that says when the time is up, if there is a deadline."""
    if deadline is None:
        return []
    if deadline.due_at is None:
        return ["Paused until a player moves."]
    return [f"Time is up {when(deadline.due_at)}."]


def go_on_buttons(deadline: Deadline | None) -> list[Button]:
    """Go on shows before the time is up, since a bot with no permissions could not add it later."""
    if deadline is None:
        return []
    kind, subject = deadline.card
    if kind == "battle":
        return [Button("Go on", GoOnButton(kind, battle_id=subject, number=0))]
    return [Button("Go on", GoOnButton(kind, battle_id=0, number=subject))]
