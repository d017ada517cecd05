"""The way back to a battle, from any card that belongs to one."""

from bot.cards.core.card import Button, Control
from bot.cards.core.control_id import ControlId
from bot.store.entry import EntryContent


class ShowBattleButton(ControlId, prefix="battle.status"):
    battle_id: int


def battle_buttons(entry: EntryContent) -> list[Control]:
    """So that nobody scrolls back to the board."""
    return [Button("Show the battle", ShowBattleButton(each)) for each in entry.battle_ids[:1]]
