"""The typed sheet's form, and what comes of sending it."""

from dataclasses import replace
from textwrap import indent

from bot.cards.core.card import Button, Card, Form, ReplyPart, TextField, Tone, text_file
from bot.cards.core.changes import change_words
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.questions import ConfirmButton, question_card
from bot.cards.core.words import counted, dotted, escape, listed, mention
from bot.cards.heroes.making import making_card
from bot.cards.heroes.sheet_lines import sheet_lines
from bot.formats.gear import dropped_gear
from bot.formats.parsed_sheet import Doubt
from bot.formats.sheet_codec import encode
from bot.formats.text import NOTES_LIMIT, shorten
from bot.play.core.entry_view import EntryView
from bot.play.heroes.editing import FORM_LIMIT, FormText, IsThisRight, NeedsFixing, Saved

_MOST_UNREAD = 12
_MOST_DOUBTS = 20
_DOUBT_LENGTH = 300
_HOW_TO_FIX = "If one is wrong, press Fix it and give it a label, as in “Gear: spear, 3 torches”."


class PasteForm(ControlId, prefix="paste.form"):
    pass


class EditForm(ControlId, prefix="edit.sheet"):
    who: int
    as_of: int


class FixItButton(ControlId, prefix="reopen"):
    draft_id: int


def sheet_form(typing: FormText) -> Form:
    """The form for a paste or an edit: one box for the sheet, and one for the notes."""
    hint = "Name: Eteus\nStr 4, Sta 4, Agi 5\nKnit 4, Kit 2, Wit 3\nAni 4, Soc 2, Eso 3"
    readers = "Notes: on a hero, every player can read them"
    if typing.is_foe:
        readers = "Notes, for GMs only"
    prompt = "Sheet: a name and the nine abilities"
    boxes = [
        TextField(prompt, "sheet", FORM_LIMIT, typing.text, hint, tall=True),
        TextField(readers, "notes", NOTES_LIMIT, typing.notes, tall=True, required=False),
    ]
    if typing.edits:
        return Form("Edit the sheet", EditForm(*typing.edits), boxes)
    return Form("Paste a sheet", PasteForm(), boxes)


@question_card.register
def _list_faults(question: NeedsFixing, draft_id: int) -> Card:
    again = Button("Fix it", FixItButton(draft_id), "primary")
    lines = [f"- {escape(fault)}" for fault in question.faults]
    footer = "Nothing was saved. Fix it opens the form with your text."
    return Card("That sheet needs fixing", lines, footer, controls=[again], private=True)


@question_card.register
def _preview(question: IsThisRight, draft_id: int) -> Card:
    """The lines to check, what would change, and then the whole sheet as it was read."""
    character, doubts = question.character, question.doubts
    lines = [*_check_these(doubts), *_what_changes(question)]
    heading = f"**{escape(character.name)}**"
    if character.is_foe:
        heading = dotted(heading, "a foe")
    lines += [heading, *sheet_lines(character, item_by_item=True)]
    title, verb = "Is this sheet right?", "Confirm"
    if question.replaces:
        title, verb = f"Replace your {escape(character.name)}?", "Replace"
    file = None
    footer = f"Nothing is saved yet. {verb} saves this sheet. Fix it opens the form."
    if _is_cut_short(doubts):
        whole = "\n".join(f"{line}\n{indent(reading, '    ')}" for line, reading in doubts)
        file = text_file("lines-to-check.txt", whole)
        footer += " The file has every line to check, in full."
    buttons = [
        Button(verb, ConfirmButton(draft_id), "primary"),
        Button("Fix it", FixItButton(draft_id)),
    ]
    return Card(title, lines, footer, Tone.OMEN, controls=buttons, file=file, private=True)


def _check_these(doubts: list[Doubt]) -> list[str]:
    """Each line in doubt, and under it how the bot would write what it read."""
    if not doubts:
        return []
    lines = ["**Check these**", _HOW_TO_FIX]
    for doubt in doubts[:_MOST_DOUBTS]:
        lines.append(f"- **“{escape(shorten(doubt.line, _DOUBT_LENGTH))}”**")
        lines += [f"  {escape(row)}" for row in shorten(doubt.reading, _DOUBT_LENGTH).splitlines()]
    return [*lines, ""]


def _is_cut_short(doubts: list[Doubt]) -> bool:
    longest = max((len(text) for doubt in doubts for text in doubt), default=0)
    return len(doubts) > _MOST_DOUBTS or longest > _DOUBT_LENGTH


def _what_changes(question: IsThisRight) -> list[str]:
    if question.before is None:
        return []
    old, new = encode(question.before.character), encode(question.character)
    changes = [change_words(name, old[name], new[name]) for name in old if old[name] != new[name]]
    dropped = listed(map(escape, dropped_gear(question.before.character, question.character)))
    lines = ["**What changes**", dotted(*changes) or "Nothing."]
    if dropped:
        lines.append(f"**This drops {dropped}.**")
    if question.replaces:
        lines.append("To keep both heroes, press Fix it and give this one another name.")
    return [*lines, ""]


def saved_reply(result: Saved) -> list[ReplyPart]:
    """The new hero or the edit, and in private any lines that set nothing."""
    view = result.view
    if view is None:
        card = Card(content="Nothing on the sheet changed.", private=True)
    elif isinstance(view, EntryView):
        card = entry_card(view, private=view.sheet.character.is_foe)
        card = replace(card, lines=[*card.lines, f"Edited by {mention(view.user_id)}."])
    else:
        card = making_card(view)
    if not result.unread:
        return [card]
    notes = ""
    if view:
        notes = view.sheet.character.notes
    return [card, _unread(result.unread, notes)]


def _unread(unread: list[str], notes: str) -> Card:
    """The lines that set nothing, and whether the notes had room for them."""
    lost = [line for line in unread if line not in notes]
    lines = [f"- {escape(shorten(line, 100))}" for line in unread[:_MOST_UNREAD]]
    footer = "Kept in the notes, which /hero edit can change."
    if lost:
        footer = f"The notes hold {NOTES_LIMIT:,} characters, and had no room for {len(lost)}."
    file = None
    if lost or len(unread) > _MOST_UNREAD:
        footer += " The file has them all."
        file = text_file("not-understood.txt", "\n".join(unread))
    title = f"{counted(len(unread), 'line')} not understood"
    return Card(title, lines, footer, file=file, private=True)
