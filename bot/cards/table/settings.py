"""The cards of /table: its settings, and its export and import."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from bot.cards.battle.board import board_card
from bot.cards.calls.calls import call_card
from bot.cards.core.card import Button, Card, File, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.entries import entry_card
from bot.cards.core.opening_lines import import_lines, setting_changes, setting_line
from bot.cards.core.questions import ask, question_card
from bot.cards.core.words import dotted, escape, listed
from bot.cards.episodes.scenes import scene_card
from bot.cards.matches.matches import match_card
from bot.cards.rolls.rolls import roll_card
from bot.formats.table_file.writer import TableFile
from bot.play.table.file.importing import Imported, ImportTable
from bot.play.table.settings import SettingsView
from bot.store.kinds import SettingsDetails


class ClearRoleButton(ControlId, prefix="gmrole.clear"):
    campaign_id: int


class ClearGmButton(ControlId, prefix="gm.clear"):
    campaign_id: int


def settings_card(result: SettingsView, lacking: Sequence[str] = ()) -> Card:
    """What has just changed, for the channel, or else all the settings, in private."""
    campaign, view, outdated = result
    settings = campaign.settings
    managers = []
    if campaign.managers_are_gms:
        managers = ["Whoever has Manage Server is a GM."]
    warning = []
    if lacking and settings.turn_time != "off":
        warning = [
            f"**The bot lacks {listed(lacking)} here**, so it sends no reminder and plays nothing "
            "unasked. Until it has them, any player can press **Go on** once the time is up."
        ]
    if view:
        told = []
        if "gm_role" in view.details_as(SettingsDetails).changes:
            told = managers
        return Card(
            "Settings changed",
            [*setting_changes(view), *told, *warning],
            f"#{view.number}",
            outdates=outdated,
        )
    shown = {name: value for name, value in asdict(settings).items() if name != "gm" or value}
    buttons = []
    if settings.gm_role:
        buttons.append(Button("Clear the GM role", ClearRoleButton(campaign.id)))
    if settings.gm and campaign.is_main:
        buttons.append(Button("Unset gm", ClearGmButton(campaign.id)))
    return Card(
        dotted("This table's settings", escape(campaign.name)),
        [*(setting_line(name, value) for name, value in shown.items()), *managers, *warning],
        "To change one, give it as an option of /table settings.",
        controls=buttons,
        private=True,
    )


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
        *import_lines(question.details, question.title),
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
    ]
    if imported.scene:
        cards.append(scene_card(imported.scene))
    if imported.battle:
        cards.append(board_card(imported.battle))
    return [entry_card(imported.view), *(replace(card, pings=()) for card in cards)]
