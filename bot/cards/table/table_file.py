"""The cards of /table export and /table import."""

from bot.cards.battle.battles import reposted_card
from bot.cards.core.card import Card, File, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.opening_lines import import_lines
from bot.cards.core.questions import DONE, ask
from bot.formats.table_file.writer import TableFile
from bot.play.table.file.importing import Imported, ImportQuestion


class ConfirmImport(ControlId, prefix="table.import"):
    draft_id: int
    stamp: str


def table_file_card(table_file: TableFile) -> Card:
    return Card(
        content="The table file: the whole game, foes and secrets included. "
        "/table import brings it into another, empty table.",
        file=File(table_file.name, table_file.file),
        private=True,
    )


def import_question_card(question: ImportQuestion) -> Card:
    lines = [
        *import_lines(question.details),
        "Its settings replace this table's, but the GM and the GM role stay.",
        "**This cannot be undone.**",
    ]
    return ask("Import this game?", lines, ConfirmImport(question.draft_id, question.stamp))


def imported_reply(imported: Imported) -> list[ReplyPart]:
    board = [reposted_card(imported.battle_view)] if imported.battle_view else []
    return [DONE, entry_card(imported.view), *board]
