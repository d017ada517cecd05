"""Deadlines, across kills and with two processes on one PostgreSQL database."""

import asyncio
import signal
from collections import Counter

from bot.store.database import Database
from tests.process.forked import BotProcess
from tests.stored import dump
from tools.loopback.channels import StandInWithChannels
from tools.loopback.standin import GUILD
from tools.soak.check_deadlines import doubled_turns

CALLS = 12


async def test_each_deadline_is_played_once_by_its_own_shard(migrated_postgres_url, tmp_path):
    guilds = [GUILD + (n << 22) for n in range(4)]
    settings = {"DATABASE_URL": migrated_postgres_url.render_as_string(False), "SHARD_COUNT": "2"}
    database = Database(migrated_postgres_url)

    async def answers():
        rows = (await dump(database))["entries"]
        by_the_bot = (e for e in rows if e["kind"] == "check" and e["details"].get("by_bot"))
        return Counter((e["guild_id"], e["parent"]) for e in by_the_bot)

    async def start():
        quick = {"module": "tools.loopback.quick_turns", **settings}
        bots = [BotProcess(discord, tmp_path, SHARD_IDS=shard, **quick) for shard in "01"]
        await asyncio.gather(*(bot.spawn() for bot in bots))
        return await asyncio.gather(*(bot.connected() for bot in bots))

    async def call(guild):
        gm, player, silent = guild, guild + 1, guild + 2

        def ask(user, command, **options):
            return discord.ask(discord.command(command, options, guild=guild, gm=True, user=user))

        await ask(player, "hero pregen", template="Eteus")
        await ask(silent, "hero pregen", template="Achilles")
        for _ in range(CALLS):
            asked = await ask(gm, "gm call", ability="wit")
            card = discord.answer_to(asked).original
            await discord.ask(
                discord.click(asked.control("Roll"), card.id, guild=guild, user=player)
            )
        await ask(gm, "table settings", turn_time="2m")

    async with StandInWithChannels(guilds=guilds) as discord, asyncio.timeout(120):
        bots = await start()
        try:
            await asyncio.gather(*map(call, guilds))
            for played in (1, 20):
                while len(await answers()) < played:
                    await asyncio.sleep(0.02)
                await asyncio.gather(*(bot.stop(signal.SIGKILL) for bot in bots))
                assert len(await answers()) < CALLS * len(guilds)
                discord.gateway.sessions.clear()
                bots = await start()
            while any((await dump(database, only=["deadlines", "unshown_plays"])).values()):
                await asyncio.sleep(0.1)
            assert list((await answers()).values()) == [1] * CALLS * len(guilds)
            assert (await database.read(doubled_turns), discord.rejected) == ([], [])
        finally:
            await asyncio.gather(*(bot.stop(signal.SIGKILL) for bot in bots))
            await database.close()
