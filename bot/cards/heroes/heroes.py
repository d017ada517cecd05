"""The cards of choosing, exporting and deleting a hero."""

import io
from dataclasses import replace

from bot.cards.core.card import Card, File, ReplyPart
from bot.cards.core.entries import entry_card
from bot.cards.core.newcomers import with_fresh_start
from bot.cards.core.questions import ask, question_card
from bot.cards.core.words import dotted, file_stem, mention, name_of, status_line
from bot.formats.hero_file import write_hero_file
from bot.play.core.entry_view import EntryView
from bot.play.heroes.heroes import DeleteCharacter, Deleted
from bot.store.sheets import Sheet


def marked_card(view: EntryView) -> Card:
    """A GM's mark, with a fresh start for the player if it was a death."""
    return with_fresh_start(entry_card(view), view)


def active_hero_card(sheet: Sheet) -> Card:
    line = "Your commands in this channel now act for this hero."
    return Card(dotted("Active hero", name_of(sheet)), [line], status_line(sheet), private=True)


def hero_file_card(sheet: Sheet) -> Card:
    stem = file_stem(sheet.name)[:60] or "hero"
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
    """A private copy of the sheet, and then the news for the channel."""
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
