"""/table settings."""

from dataclasses import asdict, replace
from typing import Any

from bot.play.core.context import Table
from bot.play.core.entry_view import Account
from bot.play.core.game import reads, writes
from bot.store.guild import TableSettings


@reads
def in_force(table: Table) -> TableSettings:
    """For /rules, which anyone may read."""
    return table.settings


@writes
def change(table: Table, /, **wanted: Any) -> tuple[TableSettings, Account | None]:
    if not table.caller.manages_server:
        table.require_gm("see or change the settings")
    old = asdict(table.settings)
    changes = {name: [old[name], value] for name, value in wanted.items() if value != old[name]}
    if not changes:
        return table.settings, None
    table.store.save_settings(replace(table.settings, **wanted))
    return table.settings, table.record("settings", asked=changes)
