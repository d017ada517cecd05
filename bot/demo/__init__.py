"""The same bot against simcord, a Discord in memory, on a throw-away database."""
