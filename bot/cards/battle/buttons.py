"""The buttons under any card that belongs to a battle."""

from dataclasses import replace
from typing import Literal

from bot.cards.core.card import Button, Card, Control, Menu, Option
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.play.core.entry_view import EntryView
from bot.store.battles import Battle
from bot.store.entry import EntryContent

# What a button of the fight hangs under: the battle's own card, which it redraws, or another.
CardAbove = Literal["battle", "aside"]
# The pages of GM tools.
Job = Literal["menu", "numbers", "bring", "aim", "absent", "fled", "yielded"]


class AttackButton(ControlId, prefix="battle.attack"):
    battle_id: int
    under: CardAbove


class DamageButton(ControlId, prefix="battle.damage"):
    battle_id: int
    under: CardAbove


class RollForFoesButton(ControlId, prefix="battle.foes"):
    battle_id: int
    under: CardAbove


class ShowBattleButton(ControlId, prefix="battle.status"):
    battle_id: int


class EndBattleButton(ControlId, prefix="battle.close"):
    battle_id: int


class HitDamageButton(ControlId, prefix="hit.damage"):
    number: int


class JoinButton(ControlId, prefix="battle.join"):
    battle_id: int


class TacticMenu(ControlId, prefix="battle.act"):
    battle_id: int


class ToolsButton(ControlId, prefix="tools"):
    battle_id: int
    job: Job
    page: int = 0


def tactics_menu(battle: Battle) -> Menu:
    cost = "Once a battle. With madness it brings a check that can doom."
    tactics = [
        Option("Invoke Rout", "rout", f"Adds to the next damage that you deal. {cost}"),
        Option("Invoke Fear", "fear", f"Lessens the next damage that you take. {cost}"),
    ]
    if not battle.contested:
        tactics += [
            Option("Invoke Discord", "discord", f"Helps you to lead in the contest. {cost}"),
            Option(
                "Seek a vision", "vision", "May help you to lead in the contest. It costs nothing."
            ),
        ]
    prompt = "Invoke a mania" if battle.contested else "Invoke a mania, or seek a vision"
    return Menu(prompt, TacticMenu(battle.id), tactics)


def hit_button(number: int) -> Button:
    """Under an attack that hit, or the foes' rolls."""
    return Button("Damage", HitDamageButton(number), "danger")


def battle_buttons(entry: EntryContent, *, damage: bool = False) -> list[Control]:
    """The next step in a fight, so that nobody scrolls back to the battle's card."""
    if not entry.battle_ids:
        return []
    battle_id = entry.battle_ids[0]
    if entry.details.round:
        return [_show(battle_id)]
    return [
        *([_damage(battle_id)] if damage else []),
        Button("Attack", AttackButton(battle_id, "aside")),
        Button("Roll for foes", RollForFoesButton(battle_id, "aside")),
        _show(battle_id),
    ]


def closing_buttons(battle_id: int) -> list[Control]:
    """Once no foe stands. A blow that one struck before it fell may still be owed."""
    end = Button("End the battle", EndBattleButton(battle_id), "primary")
    return [end, _damage(battle_id), _show(battle_id)]


def _damage(battle_id: int) -> Button:
    return Button("Damage", DamageButton(battle_id, "aside"), "danger")


def _show(battle_id: int) -> Button:
    return Button("Show the battle", ShowBattleButton(battle_id))


def battle_entry_card(view: EntryView) -> Card:
    """An entry's card, with the way back to its battle if it has one."""
    # The foes strike together, so one blow to a hero often has others behind it.
    more = view.kind == "damage" and not (view.sheet.character.is_foe or view.parent)
    return replace(entry_card(view), controls=battle_buttons(view, damage=more))
