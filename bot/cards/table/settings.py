"""The table's settings."""

from collections.abc import Sequence
from dataclasses import asdict

from bot.cards.core.card import Button, Card
from bot.cards.core.control_id import ControlId
from bot.cards.core.opening_lines import setting_changes, setting_line
from bot.cards.core.words import dotted, escape, listed
from bot.play.core.entry_view import EntryView
from bot.store.campaigns import Campaign
from bot.store.kinds import SettingsDetails


class ClearRoleButton(ControlId, prefix="gmrole.clear"):
    campaign_id: int | None = None


class ClearGmButton(ControlId, prefix="gm.clear"):
    campaign_id: int | None = None


def settings_card(result: tuple[Campaign, EntryView | None], lacking: Sequence[str] = ()) -> Card:
    campaign, view = result
    settings = campaign.settings
    managers = ["Whoever has Manage Server is a GM."] if campaign.managers_are_gms else []
    warning = []
    if lacking and settings.turn_time != "off":
        warning = [
            f"**The bot lacks {listed(lacking)} here**, so it sends no reminder and plays nothing "
            "unasked. Until it has them, any player can press **Go on** once the time is up."
        ]
    if view:
        told = managers if "gm_role" in view.details_as(SettingsDetails).changes else []
        return Card(
            "Settings changed", [*setting_changes(view), *told, *warning], f"#{view.number}"
        )
    shown = {name: value for name, value in asdict(settings).items() if name != "gm" or value}
    buttons = (
        [Button("Clear the GM role", ClearRoleButton(campaign.id))] if settings.gm_role else []
    )
    if settings.gm and campaign.is_main:
        buttons.append(Button("Unset gm", ClearGmButton(campaign.id)))
    return Card(
        dotted("This table's settings", escape(campaign.name)),
        [*(setting_line(name, value) for name, value in shown.items()), *managers, *warning],
        "To change one, give it as an option of /table settings.",
        controls=buttons,
        private=True,
    )
