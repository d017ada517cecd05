"""/help, and the ways to a first hero."""

from dataclasses import replace

from bot.cards.core.card import Button, Card, control_id
from bot.cards.table.rulebook import CREDIT, RULES_MENU
from bot.play.core.entry_view import EntryView
from rules.ready_made import READY_MADE

NEWCOMER_BUTTONS = (
    Button("Roll a hero", "newhero", "primary"),
    *(Button(name, control_id("pregen", name)) for name in READY_MADE),
)


def help_card() -> Card:
    lines = [
        "Ancient warriors, and the Furies who watch them. **Roll at or under a score to succeed.**",
        "",
        "**Start:** roll a hero below, or take a ready-made one. Its card has a menu to roll from.",
        "Eteus is a plain fighter, Private Ed a handy weakling, Alexander a prodigy "
        "and, in India, a conqueror whose manias are at their limit.",
        "",
        "**Play:** /check, /pray, /berserk, /damage, /roll",
        "**Look:** /sheet, /party, /odds, /log, /rules",
        "**Fix:** /hero edit, /heal, /undo",
        "**Bring a sheet:** /hero paste, /hero import",
        "**GM:** /gm call, /battle start, /gm foe, /gm night, /gm adjust, /table settings",
    ]
    return Card("GRUNT", lines, CREDIT, controls=[*NEWCOMER_BUTTONS, RULES_MENU], private=True)


def with_fresh_start(card: Card, view: EntryView) -> Card:
    """Under the news of a hero's death, the way to another."""
    if not any(s.character.dead and not s.character.is_foe for s in view.cast.values()):
        return card
    lines = [*card.lines, "Whoever has lost a hero may start another below."]
    return replace(card, lines=lines, controls=[*NEWCOMER_BUTTONS, *card.controls])
