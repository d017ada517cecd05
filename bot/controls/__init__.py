"""Buttons, menus and forms: read the custom_id, call one use case, send its card."""

from bot.controls import battles, berserk, calls, heroes, records, rolls
from bot.controls.router import route

# Importing a module registers its controls.
__all__ = ["battles", "berserk", "calls", "heroes", "records", "rolls", "route"]
