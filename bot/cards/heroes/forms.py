"""The small forms that a sheet opens."""

import re
from collections.abc import Sequence
from typing import Literal

from bot.cards.core.card import Button, FileField, Form, MenuField, Option, TextField
from bot.cards.core.control_id import ControlId
from bot.cards.core.sizes import MENU_LIMIT, menu_fields
from bot.cards.core.words import named_options
from bot.cards.heroes.gear import drop_suggestions, gift_suggestions
from bot.formats.gear import GEAR_NAME_LIMIT
from bot.formats.portrait import MOST_MEGABYTES
from bot.play.core.lookup import quote_input
from bot.play.core.refusal import Refusal
from bot.play.heroes.queries import SheetView
from bot.store.sheets import Sheet

Asking = Literal["item", "give", "drop", "skill", "weapon", "armour", "portrait", "import", "paste"]

_LABELS: dict[Asking, str] = {"weapon": "Other weapon", "armour": "Other armour"}
_SKILLS = [
    Option("Skilled", "skilled", "Re-rolls a miss", ticked=True),
    Option("Unskilled", "unskilled", "Re-rolls a hit"),
    Option("Neither", "neither"),
]


class FormButton(ControlId, prefix="sheet.open"):
    who: int
    what: Asking


class SheetForm(ControlId, prefix="sheet.form"):
    who: int
    what: Asking


def form_button(who: int, what: Asking) -> Button:
    return Button(f"{_LABELS.get(what, what.capitalize())}…", FormButton(who, what))


def small_form(view: SheetView, what: Asking) -> Form:
    """The form behind a button of the Gear or More page. Giving and pasting have their own."""

    def name(hint: str) -> TextField:
        return TextField("Name", "name", GEAR_NAME_LIMIT, hint=hint)

    def points(prompt: str, note: str) -> TextField:
        return TextField(prompt, "number", 1, hint="0 to 9", required=False, note=note)

    held = drop_suggestions(view.sheet.character)
    if what == "drop" and not held:
        raise Refusal(f"{view.sheet.name} has nothing to drop: press Back.")
    forms: dict[Asking, tuple[str, Sequence[TextField | MenuField | FileField]]] = {
        "item": (
            "Add or spend an item",
            [name("Drachmas"), _count("12 adds twelve, and -3 spends three.")],
        ),
        "drop": ("Drop gear", menu_fields("What?", "name", held, required=True)),
        "skill": ("Add a skill", [name("Climbing")]),
        "weapon": (
            "Take a weapon in hand",
            [
                name("Father's sword"),
                points("Damage", "A knife has 1, and a spear 3."),
                MenuField("Skill", "skill", _SKILLS),
            ],
        ),
        "armour": (
            "Put on armour",
            [name("Bearskin"), points("Protection", "A shield has 1, and a bronze panoply 4.")],
        ),
        "portrait": ("Portrait", [FileField("A picture", "file", f"Up to {MOST_MEGABYTES} MB")]),
        "import": (
            "Import a hero",
            [
                FileField(
                    "A hero file or a typed sheet",
                    "file",
                    "One of the same name can replace yours.",
                )
            ],
        ),
    }
    title, fields = forms[what]
    return Form(title, SheetForm(view.sheet.id, what), fields)


def gift_form(found: tuple[Sheet, list[Sheet]]) -> Form:
    giver, takers = found
    held = gift_suggestions(giver.character)
    if not (held and takers):
        raise Refusal("There is nothing to give, or nobody to give it to: see /party.")
    fields: list[TextField | MenuField] = [
        *menu_fields("What?", "name", held, required=True),
        *menu_fields("To whom?", "to", named_options(takers[: 2 * MENU_LIMIT]), required=True),
        _count("Leave it empty for one."),
    ]
    return Form("Give", SheetForm(giver.id, "give"), fields)


def _count(note: str) -> TextField:
    return TextField("How many?", "number", 10, hint="1", required=False, note=note)


def number_in(typed: str) -> int | None:
    """What a form's box for a number holds, if it is not empty."""
    if not typed.strip():
        return None
    if not re.fullmatch(r"[-+−]?(\d+|\d{1,3}(,\d{3})+)", typed.strip()):
        raise Refusal(f"“{quote_input(typed)}” is not a whole number: type such as 3.")
    return int(typed.replace(",", "").replace("−", "-"))
