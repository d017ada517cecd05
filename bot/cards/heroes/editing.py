"""The typed sheet's form, and what comes of sending it."""

import io
from dataclasses import replace

from bot.cards.core.card import Button, Card, File, Form, ReplyPart, TextField, Tone
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.questions import DONE
from bot.cards.core.words import counted, escape, mention
from bot.cards.heroes.heroes import new_hero_card
from bot.cards.heroes.sheets import sheet_lines
from bot.formats.parsed_sheet import Doubt
from bot.formats.text import NOTES_LIMIT, shorten
from bot.play.heroes.editing import (
    FORM_LIMIT,
    Accepted,
    FormText,
    Preview,
    Rejected,
    SheetAt,
    Submitted,
)

_MOST_UNREAD = 12
_MOST_DOUBTS = 20
_DOUBT_LENGTH = 200


class PasteForm(ControlId, prefix="paste.form"):
    pass


class EditForm(ControlId, prefix="edit.sheet"):
    who: int
    seen: int


class EditAgainForm(ControlId, prefix="edit.form"):
    draft_id: int


class ConfirmSheet(ControlId, prefix="sheet.save"):
    draft_id: int
    stamp: str


class FixItButton(ControlId, prefix="reopen"):
    draft_id: int


def sheet_form(typing: FormText) -> Form:
    hint = "Name: Eteus\nStr 4, Sta 4, Agi 5\nKnit 4, Kit 2, Wit 3\nAni 4, Soc 2, Eso 3"
    form_id: ControlId = PasteForm()
    if edits := typing.edits:
        form_id = EditForm(*edits) if isinstance(edits, SheetAt) else EditAgainForm(edits)
    return Form(
        "Edit the sheet" if edits else "Paste a sheet",
        form_id,
        [
            TextField(
                "Sheet: a name and the nine abilities",
                "sheet",
                FORM_LIMIT,
                typing.text,
                hint,
                tall=True,
            ),
            TextField("Notes", "notes", NOTES_LIMIT, typing.notes, tall=True, required=False),
        ],
    )


def submitted_reply(result: Submitted) -> list[ReplyPart]:
    if isinstance(result, Preview):
        return [_preview(result)]
    if isinstance(result, Rejected):
        again = Button("Fix it", FixItButton(result.draft_id), "primary")
        lines = [f"- {escape(fault)}" for fault in result.faults]
        footer = "Nothing was saved. Fix it opens the form with your text."
        return [Card("That sheet needs fixing", lines, footer, controls=[again], private=True)]
    view = result.view
    if view is None:
        card = Card(content="Nothing on the sheet changed.", private=True)
    elif view.kind == "edit":
        card = entry_card(view, private=view.sheet.character.is_foe)
        card = replace(card, lines=[*card.lines, f"Edited by {mention(view.user_id)}."])
    else:
        card = new_hero_card(view)
    notes = view.sheet.character.notes if view else ""
    return [card, _unread(result.unread, notes)] if result.unread else [card]


def saved_preview_reply(result: Submitted) -> list[ReplyPart]:
    return (
        [DONE, *submitted_reply(result)]
        if isinstance(result, Accepted)
        else submitted_reply(result)
    )


def _preview(preview: Preview) -> Card:
    character, doubts = preview.character, preview.doubts
    lines = [f"**{escape(character.name)}**{' · a foe' if character.is_foe else ''}"]
    lines += [*sheet_lines(character), "", f"**{counted(len(doubts), 'line')} to check**"]
    told = [(doubt.line, _reading(doubt)) for doubt in doubts]
    for pair in told[:_MOST_DOUBTS]:
        line, reading = (escape(shorten(text, _DOUBT_LENGTH)) for text in pair)
        lines += [f"- “{line}”", f"  {reading}"]
    footer = "Nothing is saved yet. Confirm saves this sheet. Fix it opens the form."
    file = None
    longest = max(len(text) for pair in told for text in pair)
    if len(told) > _MOST_DOUBTS or longest > _DOUBT_LENGTH:
        whole = "\n".join(f"{line}\n    {reading}" for line, reading in told)
        file = File("lines-to-check.txt", io.BytesIO(whole.encode()))
        footer += " The file has every line to check, in full."
    buttons = [
        Button("Confirm", ConfirmSheet(preview.draft_id, preview.stamp), "primary"),
        Button("Fix it", FixItButton(preview.draft_id)),
    ]
    title = "Is this sheet right?"
    return Card(title, lines, footer, Tone.OMEN, controls=buttons, file=file, private=True)


def _reading(doubt: Doubt) -> str:
    taken = f"Read as {', '.join(doubt.taken)}." if doubt.taken else "Sets no score."
    return f"{taken} Goes to the notes, if it fits." if doubt.in_notes else taken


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
