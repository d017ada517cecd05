"""/session, /recap and /chronicle."""

from discord.ext import commands


class Session(commands.GroupCog, name="session", description="Mark a session of play (GM only)"):
    pass


class Story(commands.Cog):
    pass
