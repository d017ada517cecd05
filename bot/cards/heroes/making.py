"""The card on which a hero is made. Each step redraws it, and says in a line what it is for."""

from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.card import Button, Card, Form, MenuField, Option, TextField
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import narration_of
from bot.cards.core.opening_lines import birth_dice
from bot.cards.core.words import dotted, mention, name_of, status_line
from bot.cards.heroes.gear import gear_lines
from bot.cards.heroes.menus import (
    ArmourMenu,
    PageButton,
    PreludeMenu,
    SwapMenu,
    WeaponMenu,
    sheet_menus,
)
from bot.cards.heroes.sheet_lines import fight_line, score_lines
from bot.formats.labels import label_of
from bot.formats.text import NAME_LIMIT
from bot.play.core.entry_view import EntryView
from bot.play.heroes.queries import SheetView
from bot.store.shared_cards import SharedCard
from rules.scores import PILLARS, Score

# The menu of each step -> what the step is for.
_STEPS: dict[type[ControlId], str] = {
    SwapMenu: "**Swap** two dice if you like. Agility lessens blows, Stamina and Animism make "
    "Pathos, and Esoteric keeps madness off.",
    WeaponMenu: "**A weapon** adds to each blow, and re-rolls a miss.",
    ArmourMenu: "**Armour** takes from each blow on you.",
    PreludeMenu: "**The prelude** is two dice for the hero's past. It can win re-rolls to save, "
    "or a curse.",
}


class NewHeroForm(ControlId, prefix="newhero.form"):
    pass


def new_hero_form() -> Form:
    pillars = [
        Option(label_of(pillar), pillar.value, ", ".join(map(label_of, trio)), pillar is Score.BODY)
        for pillar, trio in PILLARS.items()
    ]
    favoured = MenuField("Favoured pillar: you may swap two of its dice", "pillar", pillars)
    return Form("Roll a hero", NewHeroForm(), [TextField("Name", "name", NAME_LIMIT), favoured])


def making_card(view: SheetView) -> Card:
    sheet, c, making = view.sheet, view.sheet.character, view.making
    whose = (
        "Played by"
        if (making and not making.is_open) or not sheet.can_roll
        else "Now the active hero of"
    )
    lines = [] if c.is_foe else [f"{whose} {mention(sheet.owner_id)}"]
    birth = EntryView.of(making.birth, {sheet.id: sheet}, for_gm=False) if making else None
    if birth and birth.kind == "new":
        lines += birth_dice(birth)
    lines += [
        *score_lines(c),
        *([] if c.dead else [fight_line(c, named=view.named)]),
        *gear_lines(c),
    ]
    for step in making.steps if making else ():
        lines += beat_lines(step.beats)
    lines += narration_of(birth) if birth else []
    menus = sheet_menus(view, "sheet" if c.is_foe else "card")
    steps = [_STEPS[type(menu.id)] for menu in menus if type(menu.id) in _STEPS]
    buttons = [Button("Sheet", PageButton(sheet.id), "primary")]
    if not (c.dead or c.is_foe):
        buttons.append(Button("Explain", PageButton(sheet.id, "explain")))
    return Card(
        dotted(f"New {c.kind}", name_of(sheet)),
        [*lines, *(["", *steps] if steps else [])],
        dotted(status_line(sheet, gm=True), f"#{birth.number}" if birth else ""),
        controls=[*menus, *buttons],
        private=c.is_foe,
        shows=SharedCard("hero", birth.number) if birth and not c.is_foe else None,
    )
