"""/table settings."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import Game, reads, writes
from bot.play.core.refusal import Refusal
from bot.play.pace.new_settings import follow_settings
from bot.store.campaigns import Campaign, TableSettings
from bot.store.kinds import SettingsDetails
from bot.store.shared_cards import SharedCard


class SettingsView(NamedTuple):
    campaign: Campaign
    # The entry of the change, if there was one, and the shared cards that it has put out of date.
    change: EntryView | None = None
    outdated: Sequence[SharedCard] = ()


async def current(game: Game, caller: Caller) -> TableSettings | None:
    """For /rules, which anyone may read, even outside a server."""
    if not caller.in_server:
        return None
    return await game.read(caller, lambda ctx: ctx.settings)


@reads
def is_gm(ctx: GameContext) -> bool:
    """Whether the caller is a GM of this campaign."""
    return ctx.is_gm


@writes
def change(ctx: GameContext, /, *, gm_is_bot: bool = False, **wanted: Any) -> SettingsView:
    """Change the settings that are given, and show them all."""
    if not ctx.caller.manages_server:
        ctx.require_gm("see or change the settings")
    if gm_is_bot:
        raise Refusal("A bot cannot be the GM: name a person.")
    old = asdict(ctx.settings)
    changes = {name: (old[name], value) for name, value in wanted.items() if value != old[name]}
    if not changes:
        return SettingsView(ctx.store.campaign)
    ctx.store.save_settings(replace(ctx.settings, **wanted))
    outdated = follow_settings(ctx, changes)
    entry = ctx.record("settings", details=SettingsDetails(changes=changes))
    return SettingsView(ctx.store.campaign, entry, outdated)
