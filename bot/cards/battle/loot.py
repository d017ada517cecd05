"""The form of Loot, and the card of what each hero took."""

from dataclasses import replace

from bot.cards.core.card import Card, Form, MenuField, Option, TextField
from bot.cards.core.changes import change_words
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.sizes import MENU_LIMIT, length, menu_fields
from bot.cards.core.words import dotted, indented, name_of
from bot.play.battle.loot import Heap, Spoils
from bot.play.core.entry_view import EntryView
from bot.store.sheets import Sheet
from rules.character import Weapon

_MOST_TYPED = 1000
_TOLD = ("items", "weapons", "armour")


class LootButton(ControlId, prefix="end.loot"):
    number: int


class LootForm(ControlId, prefix="loot.form"):
    number: int
    as_of: int


def loot_form(spoils: Spoils) -> Form:
    """A box for coin, who shares, the fallen foes' gear, and who takes that. Only a GM sees it."""
    fields: list[TextField | MenuField] = []
    if not spoils.shared_in:
        fields.append(_coin_box(spoils))
    heroes = [Option(hero.name, str(hero.id), _gear_of(hero)) for hero in spoils.heroes]
    ticked = [option._replace(ticked=True) for option in heroes]
    fields += menu_fields("Who shares?", "sharers", ticked, many=True)
    # A menu holds 25 kinds of gear. The rest come up as these are handed out.
    gear = [_heap(heap, at) for at, heap in enumerate(spoils.heaps) if heap.left][:MENU_LIMIT]
    if gear:
        fields.append(MenuField("Gear of the fallen", "gear", gear, least=0, most=len(gear)))
        prompt = "Who takes it? Or else those who need it most"
        fields.append(MenuField(prompt, "taker", heroes[:MENU_LIMIT], least=0))
    return Form("Loot", LootForm(spoils.end, spoils.as_of), fields)


def _coin_box(spoils: Spoils) -> TextField:
    """It opens with what the fallen carried, as far as that fits."""
    carried = [f"{item.count} × {item.name}" for item in spoils.items]
    while length(carried) > _MOST_TYPED:
        carried.pop()
    return TextField(
        "Coin and goods",
        "items",
        _MOST_TYPED,
        "\n".join(carried),
        hint="30 drachmas, rope",
        tall=True,
        required=False,
        note="Each is divided evenly among those who share.",
    )


def _gear_of(hero: Sheet) -> str:
    """Such as "weapon 3 · no armour", for the GM to see who needs what."""
    in_hand, worn = "no weapon", "no armour"
    if weapon := hero.character.weapon:
        in_hand = f"weapon {weapon.damage}"
    if armour := hero.character.armour:
        worn = f"armour {armour.protection}"
    return dotted(in_hand, worn)


def _heap(heap: Heap, place: int) -> Option:
    piece = heap.piece
    label = piece.name
    if heap.left > 1:
        label += f" ×{heap.left}"
    if isinstance(piece, Weapon):
        return Option(label, str(place), f"damage {piece.damage}")
    return Option(label, str(place), f"protection {piece.protection}")


def loot_card(view: EntryView) -> Card:
    """What each hero took, and nothing of what was left."""
    lines = []
    for who in view.character_ids:
        changes = view.fields_of(who)
        told = [change_words(field, *changes[field]) for field in _TOLD if field in changes]
        lines += ["", f"**{name_of(view.cast[who])}**", *indented(told)]
    return replace(entry_card(view), title="Loot", lines=lines[1:])
