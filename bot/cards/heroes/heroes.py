"""The cards of making, choosing and handing out a hero."""

import io
import re
from dataclasses import replace

from bot.cards.core.card import Box, Card, File, Form, Menu, Option, Piece, Rewire, control_id
from bot.cards.core.entries import entry_card
from bot.cards.core.narration import narrate
from bot.cards.core.questions import ask
from bot.cards.core.words import dotted, holdings, mention, name_of
from bot.cards.heroes.menus import sheet_menus, swap_menu
from bot.cards.heroes.sheets import score_lines
from bot.cards.table.help import with_fresh_start
from bot.formats.hero_file import write_hero_file
from bot.formats.labels import label_of
from bot.formats.text import NAME_LIMIT, fold
from bot.play.core.entry_view import Account
from bot.play.heroes.heroes import Deleted, DeleteQuestion
from bot.store.sheets import Sheet
from rules.prelude import prelude_open
from rules.scores import PILLARS, Score


def made(account: Account) -> Card:
    sheet, entry = account.sheet, account.entry
    card = entry_card(account, private=sheet.character.is_foe)
    swap = swap_menu(sheet, Score(entry.asked["pillar"])) if entry.kind == "new" else []
    whose = (
        "Played by" if sheet.character.retired or sheet.character.dead else "Now the active hero of"
    )
    lines = [] if sheet.character.is_foe else [f"{whose} {mention(sheet.owner_id)}"]
    lines += ["Nine d6 gave these abilities:"] if entry.kind == "new" else []
    lines += [*score_lines(sheet.character), *narrate(entry)]
    if prelude_open(sheet.character):
        first = "one swap of two dice, and then the prelude" if swap else "the prelude"
        lines.append(
            f"Roll at or under a score to succeed. Before a first check, a hero may have {first}: "
            "two rolls that can win saved advantages (re-rolls of a failure), "
            "or a curse (a re-roll of a success)."
        )
    place = sheet_menus(sheet, "sheet" if card.private else "card")
    return replace(card, lines=lines, controls=[*swap, *place])


def swapped(account: Account) -> list[Piece]:
    card = entry_card(account)
    lines = [*card.lines, *score_lines(account.sheet.character)]
    return [Rewire(()), replace(card, lines=lines, controls=sheet_menus(account.sheet, "card"))]


def new_hero_form() -> Form:
    pillars = [
        Option(label_of(pillar), pillar.value, ", ".join(map(label_of, trio)), pillar is Score.BODY)
        for pillar, trio in PILLARS.items()
    ]
    favoured = Menu("Favoured pillar: you may swap two of its dice", "pillar", pillars)
    return Form("Roll a hero", "newhero.form", [Box("Name", "name", NAME_LIMIT), favoured])


def marked(account: Account) -> Card:
    return with_fresh_start(entry_card(account), account)


def switched(sheet: Sheet) -> Card:
    line = "Your commands in this channel now act for this hero."
    return Card(dotted("Active hero", name_of(sheet)), [line], holdings(sheet), private=True)


def exported(sheet: Sheet) -> Card:
    stem = re.sub(r"[^a-z0-9]+", "-", fold(sheet.name)).strip("-")[:60] or "hero"
    return Card(
        content=f"The hero file of {name_of(sheet)}: /hero import reads it, in any server.",
        file=File(f"{stem}.json", io.BytesIO(write_hero_file(sheet.character))),
        private=True,
    )


def deletion_reply(result: Deleted | DeleteQuestion) -> list[Piece]:
    sheet = result.sheet
    if isinstance(result, DeleteQuestion):
        warning = "This cannot be undone. The answer brings a copy of the sheet, as a file."
        confirm = control_id("delete", sheet.id, result.stamp)
        return [ask(f"Delete {name_of(sheet)}?", [warning], confirm)]
    card = entry_card(result.account)
    return [exported(sheet), replace(card, lines=[*card.lines, *now_active(result.now_active)])]


def now_active(sheet: Sheet | None) -> list[str]:
    if sheet is None:
        return []
    return [f"**{name_of(sheet)}** is now the active hero of {mention(sheet.owner_id)}."]
