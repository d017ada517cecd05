"""The buttons under any card that belongs to a battle."""

from dataclasses import replace

from bot.cards.core.card import Button, Card, Control, control_id
from bot.cards.core.entries import entry_card
from bot.play.core.entry_view import EntryView
from bot.store.entry import Entry


def hit_button(number: int) -> Button:
    """Under an attack that hit, or the foes' rolls."""
    return Button("Damage", control_id("hit.damage", number), "danger")


def battle_buttons(entry: Entry, *, damage: bool = False) -> list[Control]:
    """The next step in a fight, so that nobody scrolls back to the battle's card."""
    touched = (change.id for change in entry.changes if change.subject != "character")
    battle_id = entry.battle or next(touched, None)
    if battle_id is None:
        return []
    return [
        *([_damage(battle_id)] if damage else []),
        Button("Attack", control_id("battle.attack", battle_id, "aside")),
        Button("Roll for foes", control_id("battle.foes", battle_id, "aside")),
        _show(battle_id),
    ]


def closing_buttons(battle_id: int) -> list[Control]:
    """Once no foe stands. A blow that one struck before it fell may still be owed."""
    end = Button("End the battle", control_id("battle.close", battle_id), "primary")
    return [end, _damage(battle_id), _show(battle_id)]


def _damage(battle_id: int) -> Button:
    return Button("Damage", control_id("battle.damage", battle_id, "aside"), "danger")


def _show(battle_id: int) -> Button:
    return Button("Show the battle", control_id("battle.status", battle_id))


def battle_entry_card(view: EntryView) -> Card:
    """An entry's card, with the way back to its battle if it has one."""
    # The foes strike together, so one blow to a hero often has others behind it.
    entry = view.entry
    more = entry.kind == "damage" and not (view.sheet.character.is_foe or entry.parent)
    return replace(entry_card(view), controls=battle_buttons(entry, damage=more))
