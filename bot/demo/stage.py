"""The demo's server: a GM, four players and a channel."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import discord
import simcord

from bot.app import GruntBot
from bot.play.core.game import Game
from bot.store.database import Database
from bot.store.engines import database_url
from bot.store.migrate import migrate
from rules.dice import RealDice, ScriptedDice


@dataclass(frozen=True)
class Stage:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: list[simcord.MemberActor]
    # Real dice, but for the faces that are put in front of them.
    dice: ScriptedDice


@asynccontextmanager
async def stage() -> AsyncIterator[Stage]:
    with tempfile.TemporaryDirectory(prefix="grunt-demo-") as folder:
        url = database_url(f"sqlite:///{folder}/demo.db")
        await migrate(url)
        database, dice = Database(url), ScriptedDice(then=RealDice())
        bot = GruntBot(Game(database, dice), shard_count=1)
        try:
            async with simcord.run(bot, settle_timeout=30) as env:
                env.backend.bot_user.name = "GRUNT"
                guild = env.create_guild("GRUNT demo")
                role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
                gm = guild.add_member(env.create_user("GM"), roles=[role])
                players = [guild.add_member(env.create_user(f"Player {n}")) for n in range(1, 5)]
                yield Stage(env, guild.create_text_channel("the-table"), gm, players, dice)
        finally:
            await database.close()
