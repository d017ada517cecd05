"""The cards of making, choosing and handing out a hero."""

import io
import re
from dataclasses import replace

from bot.cards.core.card import (
    Card,
    File,
    Form,
    MenuField,
    Option,
    ReplaceControls,
    ReplyPart,
    TextField,
)
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card, narration_of
from bot.cards.core.newcomers import with_fresh_start
from bot.cards.core.questions import ask, question_card
from bot.cards.core.words import dotted, mention, name_of, status_line
from bot.cards.heroes.gear import gear_lines
from bot.cards.heroes.menus import sheet_menus, swap_menu
from bot.cards.heroes.sheets import score_lines
from bot.formats.hero_file import write_hero_file
from bot.formats.labels import label_of
from bot.formats.text import NAME_LIMIT, fold
from bot.play.core.entry_view import EntryView
from bot.play.heroes.heroes import DeleteCharacter, Deleted
from bot.store.kinds import NewHeroDetails
from bot.store.sheets import Sheet
from rules.creation import prelude_open
from rules.scores import PILLARS, Score


class NewHeroForm(ControlId, prefix="newhero.form"):
    pass


def new_hero_card(view: EntryView) -> Card:
    sheet = view.sheet
    card = entry_card(view, private=sheet.character.is_foe)
    rolled = view.details if isinstance(view.details, NewHeroDetails) else None
    swap = swap_menu(sheet, rolled.pillar) if rolled else []
    whose = (
        "Played by" if sheet.character.retired or sheet.character.dead else "Now the active hero of"
    )
    lines = [] if sheet.character.is_foe else [f"{whose} {mention(sheet.owner_id)}"]
    lines += ["Nine d6 gave these abilities:"] if rolled else []
    lines += [*score_lines(sheet.character), *gear_lines(sheet.character), *narration_of(view)]
    if prelude_open(sheet.character):
        first = "a swap, and then the prelude" if swap else "the prelude"
        lines.append(
            f"Before a first check, you may have {first}: two dice for the hero's past, "
            "which can win saved advantages or a curse."
        )
    place = sheet_menus(sheet, "sheet" if card.private else "card")
    return replace(card, lines=lines, controls=[*swap, *place])


def swap_reply(view: EntryView) -> list[ReplyPart]:
    card = entry_card(view)
    lines = [*card.lines, *score_lines(view.sheet.character)]
    return [
        ReplaceControls(()),
        replace(card, lines=lines, controls=sheet_menus(view.sheet, "card")),
    ]


def new_hero_form() -> Form:
    pillars = [
        Option(label_of(pillar), pillar.value, ", ".join(map(label_of, trio)), pillar is Score.BODY)
        for pillar, trio in PILLARS.items()
    ]
    favoured = MenuField("Favoured pillar: you may swap two of its dice", "pillar", pillars)
    return Form("Roll a hero", NewHeroForm(), [TextField("Name", "name", NAME_LIMIT), favoured])


def marked_card(view: EntryView) -> Card:
    return with_fresh_start(entry_card(view), view)


def active_hero_card(sheet: Sheet) -> Card:
    line = "Your commands in this channel now act for this hero."
    return Card(dotted("Active hero", name_of(sheet)), [line], status_line(sheet), private=True)


def hero_file_card(sheet: Sheet) -> Card:
    stem = re.sub(r"[^a-z0-9]+", "-", fold(sheet.name)).strip("-")[:60] or "hero"
    return Card(
        content=f"The hero file of {name_of(sheet)}: /hero import reads it, in any server.",
        file=File(f"{stem}.json", io.BytesIO(write_hero_file(sheet.character))),
        private=True,
    )


@question_card.register
def _ask_to_delete(question: DeleteCharacter, draft_id: int) -> Card:
    warning = "This cannot be undone. The answer brings a copy of the sheet, as a file."
    return ask(draft_id, f"Delete {name_of(question.sheet)}?", [warning])


def deletion_reply(result: Deleted) -> list[ReplyPart]:
    sheet = result.sheet
    card = entry_card(result.view)
    return [
        hero_file_card(sheet),
        replace(card, lines=[*card.lines, *now_active(result.now_active)]),
    ]


def now_active(sheet: Sheet | None) -> list[str]:
    if sheet is None:
        return []
    return [f"**{name_of(sheet)}** is now the active hero of {mention(sheet.owner_id)}."]
