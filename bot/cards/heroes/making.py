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
    """A new character's scores and gear, with a menu for each step that is still to take."""
    sheet, c = view.sheet, view.sheet.character
    birth, number, shows = None, "", None
    if view.making:
        birth = EntryView.of(view.making.birth, {sheet.id: sheet}, for_gm=False)
        number = f"#{birth.number}"
        if not c.is_foe:
            shows = SharedCard("hero", birth.number)

    lines = _made_so_far(view, birth)
    menus = sheet_menus(view, "sheet" if c.is_foe else "card")
    if steps := [_STEPS[type(menu.id)] for menu in menus if type(menu.id) in _STEPS]:
        lines += ["", *steps]
    buttons = [Button("Sheet", PageButton(sheet.id), "primary")]
    if not (c.dead or c.is_foe):
        buttons.append(Button("Explain", PageButton(sheet.id, "explain")))
    return Card(
        dotted(f"New {c.kind}", name_of(sheet)),
        lines,
        dotted(status_line(sheet, gm=True), number),
        controls=[*menus, *buttons],
        private=c.is_foe,
        shows=shows,
    )


def _made_so_far(view: SheetView, birth: EntryView | None) -> list[str]:
    """Whose it is, the dice of its birth, the sheet, and what each step since has done."""
    c = view.sheet.character
    lines = []
    if not c.is_foe:
        lines.append(_whose(view))
    if birth and birth.kind == "new":
        lines += birth_dice(birth)
    lines += score_lines(c)
    if not c.dead:
        lines.append(fight_line(c, named=view.named))
    lines += gear_lines(c)
    if view.making:
        for step in view.making.steps:
            lines += beat_lines(step.beats)
    if birth:
        lines += narration_of(birth)
    return lines


def _whose(view: SheetView) -> str:
    owner = mention(view.sheet.owner_id)
    has_begun_to_play = view.making is not None and not view.making.is_open
    if has_begun_to_play or not view.sheet.can_roll:
        return f"Played by {owner}"
    return f"Now the active hero of {owner}"
