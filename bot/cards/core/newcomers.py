"""The ways to a first hero, which any card may offer."""

from dataclasses import replace

from bot.cards.core.card import Button, Card
from bot.cards.core.control_id import ControlId
from bot.play.core.entry_view import EntryView
from rules.ready_made import READY_MADE


class NewHeroButton(ControlId, prefix="newhero"):
    pass


class ReadyMadeButton(ControlId, prefix="pregen"):
    template: str


NEWCOMER_BUTTONS = (
    Button("Roll a hero", NewHeroButton(), "primary"),
    *(Button(name, ReadyMadeButton(name)) for name in READY_MADE),
)


def with_fresh_start(card: Card, view: EntryView) -> Card:
    """Under the news of a hero's death, the way to another."""
    if not any(s.character.dead and not s.character.is_foe for s in view.cast.values()):
        return card
    lines = [*card.lines, "Whoever has lost a hero may start another below."]
    return replace(card, lines=lines, controls=[*NEWCOMER_BUTTONS, *card.controls])
