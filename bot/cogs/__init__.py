"""Slash commands: read the options, call one use case, send its card."""

from typing import Any

from discord import app_commands

from bot.cogs import battle, berserk, gm, hero, log, privacy, rolls, sheets, table

COMMANDS: tuple[app_commands.Command[Any, ..., None] | app_commands.Group, ...] = (
    table.help_,
    table.rules,
    rolls.check,
    rolls.pray,
    rolls.madness,
    rolls.roll,
    rolls.odds,
    berserk.group,
    sheets.sheet,
    sheets.party,
    sheets.damage,
    sheets.heal,
    hero.group,
    log.log_,
    log.undo_,
    gm.group,
    battle.group,
    table.group,
    privacy.group,
)
