"""/gear."""

from discord.ext import commands


class Gear(commands.GroupCog, name="gear", description="Weapons, armour and skills"):
    pass
