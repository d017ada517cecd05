"""The table's settings, and its file."""

from dataclasses import asdict
from typing import Any

from bot.cards.core.card import Button, Card, File
from bot.cards.core.control_id import ControlId
from bot.formats.table_file import TableFile
from bot.play.core.entry_view import EntryView
from bot.store.guild import TableSettings
from bot.store.kinds import SettingsDetails

_MEANINGS = {
    "hubris_test": {
        "mania": "Hubris is tested against the pillar's mania",
        "pathos": "Hubris is tested against Pathos",
    },
    "seventh_point": {
        "any": "any madness check at 6 brings madness 7",
        "six": "a madness check at 6 brings madness 7 only on a rolled 6",
    },
    "damage": {
        "reckoned": "new battles go in rounds, and the bot works out damage by a house rule",
        "named": "in new battles the table names each hit's damage, and there are no rounds",
    },
    "sheet_edits": {
        "players": "players edit their own sheets",
        "gm": "only a GM may edit, paste, import, delete and heal",
    },
}


class ClearRoleButton(ControlId, prefix="gmrole.clear"):
    pass


def setting_line(name: str, value: Any) -> str:
    if name != "gm_role":
        return f"`{name}` is **{value}**: {_MEANINGS[name][value]}."
    if value is None:
        return "`gm_role` is **not set**: whoever has Manage Server is a GM."
    return f"`gm_role` is <@&{value}>: whoever has it is a GM."


def setting_changes(view: EntryView) -> list[str]:
    changes = view.details_as(SettingsDetails).changes
    return [setting_line(name, after) for name, (_, after) in changes.items()]


def settings_card(result: tuple[TableSettings, EntryView | None]) -> Card:
    settings, view = result
    if view:
        return Card("Settings changed", setting_changes(view), f"#{view.number}")
    return Card(
        "This table's settings",
        [setting_line(name, value) for name, value in asdict(settings).items()],
        "To change one, give it as an option of /table settings.",
        controls=[Button("Clear the GM role", ClearRoleButton())] if settings.gm_role else (),
        private=True,
    )


def table_file_card(table_file: TableFile) -> Card:
    return Card(
        content="The table file: settings, characters and the log, foes and secrets included.",
        file=File(table_file.name, table_file.file),
        private=True,
    )
