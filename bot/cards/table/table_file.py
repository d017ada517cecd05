"""The cards of /table export and /table import."""

from dataclasses import replace

from bot.cards.battle.board import board_card
from bot.cards.calls.calls import call_card
from bot.cards.core.card import Card, File, ReplyPart
from bot.cards.core.entries import entry_card
from bot.cards.core.opening_lines import import_lines
from bot.cards.core.questions import ask, question_card
from bot.cards.matches.matches import match_card
from bot.cards.rolls.rolls import roll_card
from bot.formats.table_file.writer import TableFile
from bot.play.table.file.importing import Imported, ImportTable


def table_file_card(table_file: TableFile) -> Card:
    return Card(
        content="The table file: the whole game, foes and secrets included. "
        "/table import brings it into another, empty table.",
        file=File(table_file.name, table_file.file),
        private=True,
    )


@question_card.register
def _ask_to_import(question: ImportTable, draft_id: int) -> Card:
    lines = [
        *import_lines(question.details),
        "Its settings replace this table's, but the GM and the GM role stay.",
        "**This cannot be undone.**",
    ]
    return ask(draft_id, "Import this game?", lines)


def imported_reply(imported: Imported) -> list[ReplyPart]:
    """What was open is posted again, oldest first, since its old cards are of another table."""
    cards = [
        *map(call_card, reversed(imported.calls)),
        *map(match_card, reversed(imported.matches)),
        *(roll_card(action) for action in imported.burns if not action.view.details.call),
        *([board_card(imported.battle)] if imported.battle else []),
    ]
    return [entry_card(imported.view), *(replace(card, pings=()) for card in cards)]
