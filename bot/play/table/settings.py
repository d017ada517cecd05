"""/table settings."""

from dataclasses import asdict, replace
from typing import Any

from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import Game, reads, writes
from bot.play.core.refusal import Refusal
from bot.play.pace.open_things import restart_all
from bot.store.campaigns import Campaign, TableSettings
from bot.store.kinds import SettingsDetails


async def current(game: Game, caller: Caller) -> TableSettings | None:
    """For /rules, which anyone may read, even outside a server."""
    return await game.read(caller, lambda ctx: ctx.settings) if caller.in_server else None


@reads
def is_gm(ctx: GameContext) -> bool:
    """Whether the caller is a GM of this campaign."""
    return ctx.is_gm


@writes
def change(
    ctx: GameContext, /, *, gm_is_bot: bool = False, **wanted: Any
) -> tuple[Campaign, EntryView | None]:
    """Change the settings that are given, and show them all."""
    if not ctx.caller.manages_server:
        ctx.require_gm("see or change the settings")
    if gm_is_bot:
        raise Refusal("A bot cannot be the GM: name a person.")
    old = asdict(ctx.settings)
    changes = {name: (old[name], value) for name, value in wanted.items() if value != old[name]}
    if not changes:
        return ctx.store.campaign, None
    ctx.store.save_settings(replace(ctx.settings, **wanted))
    if "turn_time" in changes:
        restart_all(ctx)
    return ctx.store.campaign, ctx.record("settings", details=SettingsDetails(changes=changes))
