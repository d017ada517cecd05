"""The table's settings."""

from dataclasses import asdict
from typing import Any

from bot.cards.core.card import Button, Card
from bot.cards.core.control_id import ControlId
from bot.cards.core.words import dotted, escape, mention
from bot.play.core.entry_view import EntryView
from bot.store.campaigns import Campaign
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
        "reckoned": "in new battles the bot works out damage, by a house rule",
        "named": "in new battles the table names each hit's damage",
    },
    "sheet_edits": {
        "players": "players edit their own sheets",
        "gm": "only a GM may edit, paste, import, delete and heal",
    },
}


class ClearRoleButton(ControlId, prefix="gmrole.clear"):
    campaign_id: int | None = None


class ClearGmButton(ControlId, prefix="gm.clear"):
    campaign_id: int | None = None


def setting_line(name: str, value: Any) -> str:
    if name == "gm":
        return f"`gm` is {mention(value) if value else '**not set**'}."
    if name != "gm_role":
        return f"`{name}` is **{value}**: {_MEANINGS[name][value]}."
    if value is None:
        return "`gm_role` is **not set**."
    return f"`gm_role` is <@&{value}>: whoever has it is a GM."


def setting_changes(view: EntryView) -> list[str]:
    changes = view.details_as(SettingsDetails).changes
    return [setting_line(name, after) for name, (_, after) in changes.items()]


def settings_card(result: tuple[Campaign, EntryView | None]) -> Card:
    campaign, view = result
    settings = campaign.settings
    managers = ["Whoever has Manage Server is a GM."] if campaign.managers_are_gms else []
    if view:
        told = managers if "gm_role" in view.details_as(SettingsDetails).changes else []
        return Card("Settings changed", [*setting_changes(view), *told], f"#{view.number}")
    shown = {name: value for name, value in asdict(settings).items() if name != "gm" or value}
    buttons = (
        [Button("Clear the GM role", ClearRoleButton(campaign.id))] if settings.gm_role else []
    )
    if settings.gm and campaign.is_main:
        buttons.append(Button("Unset gm", ClearGmButton(campaign.id)))
    return Card(
        dotted("This table's settings", escape(campaign.name)),
        [*(setting_line(name, value) for name, value in shown.items()), *managers],
        "To change one, give it as an option of /table settings.",
        controls=buttons,
        private=True,
    )
