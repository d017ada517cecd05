"""The cards and forms of making, changing and handing out a hero."""

import io
import re
from dataclasses import replace

from bot.cards.card import (
    Box,
    Button,
    Card,
    File,
    Form,
    Menu,
    Option,
    Piece,
    Rewire,
    control_id,
)
from bot.cards.entries import entry_card
from bot.cards.menus import sheet_menus, swap_menu
from bot.cards.narration import narrate
from bot.cards.sheets import score_lines
from bot.cards.words import counted, dotted, escape, holdings, mention, name_of
from bot.formats.hero_file import write_hero_file
from bot.formats.labels import label_of
from bot.formats.text import NAME_LIMIT, NOTES_LIMIT, fold, shorten
from bot.play.account import Account
from bot.play.editing import Accepted, Rejected, Typing
from bot.store.sheets import Sheet
from rules.prelude import prelude_open
from rules.scores import PILLARS, Score

_MOST_UNREAD = 12


def made(account: Account) -> Card:
    sheet, entry = account.sheet, account.entry
    card = entry_card(account, private=sheet.character.is_foe)
    swap = swap_menu(sheet, Score(entry.asked["pillar"])) if entry.kind == "new" else []
    lines = [] if sheet.character.is_foe else [f"Played by {mention(sheet.owner_id)}"]
    lines += ["Nine d6 gave these abilities:"] if entry.kind == "new" else []
    lines += [*score_lines(sheet.character), *narrate(entry)]
    if prelude_open(sheet.character):
        lines.append(
            "Roll at or under a score to succeed. A first roll closes the prelude, so play that "
            "first: two dice that can win saved advantages, or a curse if the ability fails."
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


def sheet_form(typing: Typing) -> Form:
    hint = "Name: Eteus\nStr 4, Sta 4, Agi 5\nKnit 4, Kit 2, Wit 3\nAni 4, Soc 2, Eso 3"
    return Form(
        "Edit the sheet" if typing.draft_id else "Paste a sheet",
        control_id("edit.form", typing.draft_id) if typing.draft_id else "paste.form",
        [
            Box(
                "Sheet: a name and the nine abilities", "sheet", 4000, typing.text, hint, tall=True
            ),
            Box("Notes", "notes", NOTES_LIMIT, typing.notes, tall=True, required=False),
        ],
    )


def submitted(result: Accepted | Rejected) -> list[Piece]:
    if isinstance(result, Rejected):
        again = Button("Mend it", control_id("reopen", result.draft_id), "primary")
        lines = [f"- {escape(fault)}" for fault in result.faults]
        footer = "Nothing was saved. Mend it opens the form with your text."
        return [Card("That sheet needs mending", lines, footer, controls=[again], private=True)]
    account = result.account
    if account is None:
        card = Card(content="Nothing on the sheet changed.", private=True)
    elif account.entry.kind == "edit":
        card = entry_card(account, private=account.sheet.character.is_foe)
        card = replace(card, lines=[*card.lines, f"Edited by {mention(account.entry.user_id)}."])
    else:
        card = made(account)
    notes = account.sheet.character.notes if account else ""
    return [card, _unread(result.unread, notes)] if result.unread else [card]


def _unread(unread: list[str], notes: str) -> Card:
    lost = [line for line in unread if line not in notes]
    lines = [f"- {escape(shorten(line, 100))}" for line in unread[:_MOST_UNREAD]]
    footer = "Kept in the notes, which /hero edit can change."
    if lost:
        footer = f"The notes hold {NOTES_LIMIT:,} characters, and had no room for {len(lost)}."
    whole = lost or len(unread) > _MOST_UNREAD
    return Card(
        f"{counted(len(unread), 'line')} not understood",
        lines,
        footer + (" The file has them all." if whole else ""),
        file=File("not-understood.txt", io.BytesIO("\n".join(unread).encode())) if whole else None,
        private=True,
    )
