"""The typed sheet's form, and what comes of sending it."""

import io
from dataclasses import replace

from bot.cards.card import (
    Box,
    Button,
    Card,
    File,
    Form,
    Piece,
    control_id,
)
from bot.cards.entries import entry_card
from bot.cards.heroes import made
from bot.cards.words import counted, escape, mention
from bot.formats.text import NOTES_LIMIT, shorten
from bot.play.editing import Accepted, Rejected, Typing

_MOST_UNREAD = 12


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
