"""A real `grunt-bot run`, and what Discord can do to it."""

import asyncio
import re

from bot.store.database import Database
from bot.store.presence import presences
from tests.process.forked import BotProcess
from tools.loopback.process import until
from tools.loopback.standin import GUILD, PLAYER, Fault, StandIn

DIE = {"dice": "d6"}


async def test_a_redelivered_event_and_a_double_click_act_once(bot, discord, sql):
    hero = discord.command("hero pregen", {"template": "Eteus"})
    await discord.send(hero)
    await discord.ask(hero)
    await discord.send(hero)
    confirm = (await discord.ask(discord.command("berserk rite"))).control("Confirm")
    clicks = await asyncio.gather(*(discord.ask(discord.click(confirm)) for _ in range(2)))
    assert ["done already" in click.text for click in clicks] == [False, True]
    await bot.stop()
    assert len(hero.messages) == 1
    assert sql("SELECT kind FROM entries ORDER BY number") == [("pregen",), ("rite",)]


async def test_a_dropped_connection_resumes_and_fetches_what_it_missed(bot, discord):
    await discord.ask(discord.command("roll", DIE))
    discord.gateway.drop()
    assert "#2" in (await discord.ask(discord.command("roll", DIE))).text
    assert (discord.gateway.resumes, len(discord.gateway.sessions)) == (1, 1)
    await bot.stop()


async def test_a_roll_stands_once_whatever_becomes_of_its_answer(bot, discord, sql):
    rolls = {}
    for status in (429, 500, 404):
        rolls[status] = discord.command("roll", {"dice": f"d6 # met {status}"})
        rolls[status].faults.append(Fault(status))
        await discord.send(rolls[status])
    await until(lambda: rolls[429].messages and rolls[500].messages and "did not arrive" in bot.log)
    assert [len(roll.messages) for roll in rolls.values()] == [1, 1, 0]
    log = await discord.ask(discord.command("log"))
    assert sorted(re.findall(r"met (\d+)", log.text)) == ["404", "429", "500"]
    assert sql("SELECT count(*) FROM entries") == [(3,)]


async def test_twenty_players_who_click_at_once_all_appear(bot, discord):
    players = [PLAYER + n for n in range(20)]
    for player in players:
        await discord.ask(discord.command("hero pregen", {"template": "Eteus"}, user=player))
    call = await discord.ask(discord.command("gm call", {"ability": "wit"}, gm=True))
    clicks = [discord.click(call.control("Roll"), 7, user=player) for player in players]
    for place, click in enumerate(clicks):
        click.lag = (20 - place) / 100  # left to race, the first redraw would land last
    await asyncio.gather(*map(discord.ask, clicks))
    [card] = discord.redrawn[7]["embeds"]
    assert card["description"].count("d6 →") == 20
    assert "of 20 succeeded" in card["footer"]["text"]
    await bot.stop()


async def test_a_server_that_left_is_erased_after_30_days_and_no_other(tmp_path, sql):
    left, left_offline, in_outage, returned, stayed = guilds = [GUILD + (n << 22) for n in range(5)]

    def leavers():
        return {guild for (guild,) in sql("SELECT id FROM guilds WHERE seconds_removed >= 0")}

    def days_pass(days):
        sql(f"UPDATE guilds SET seconds_removed = seconds_removed + {int(days * 24 * 3600)}")

    async with StandIn(guilds) as discord:
        gateway = discord.gateway
        async with BotProcess(discord, tmp_path) as bot:
            for guild in guilds:
                await discord.ask(
                    discord.command("hero pregen", {"template": "Eteus"}, guild=guild)
                )
            await bot.stop()
        async with BotProcess(discord, tmp_path) as bot:
            await until(lambda: len(sql("SELECT id FROM guilds WHERE has_bot_user")) == 5)
            await gateway.dispatch(
                in_outage, "GUILD_DELETE", {"id": str(in_outage), "unavailable": True}
            )
            for guild in (left, returned):
                await gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild)})
            await until(lambda: leavers() == {left, returned})

        gateway.guilds -= {left, left_offline, returned}
        gateway.in_outage = {in_outage}
        days_pass(29.9)
        async with BotProcess(discord, tmp_path) as bot:
            await until(lambda: leavers() == {left, left_offline, returned})
            await bot.stop()
        assert len(sql("SELECT * FROM characters")) == 5

        gateway.guilds.add(returned)
        days_pass(30)
        async with BotProcess(discord, tmp_path) as bot:
            await until(lambda: bot.log.count("Erased server") == 2 and not leavers())
    for table in ("characters", "choices", "entries", "touches"):
        assert {g for (g,) in sql(f"SELECT guild_id FROM {table}")} == {in_outage, returned, stayed}
    assert sql("SELECT id, last_entry FROM guilds WHERE NOT has_bot_user") == [
        (left, 1),
        (left_offline, 1),
    ]


async def test_two_processes_start_at_once_on_one_postgresql_database(postgres_url, tmp_path):
    guilds = [GUILD, GUILD + (1 << 22)]
    settings = {"DATABASE_URL": postgres_url.render_as_string(False), "SHARD_COUNT": "2"}
    async with StandIn(guilds) as discord:
        bots = [BotProcess(discord, tmp_path, SHARD_IDS=shard, **settings) for shard in "01"]
        try:
            await asyncio.gather(*(bot.spawn() for bot in bots))
            await asyncio.gather(*(bot.connected() for bot in bots))
            rolls = [
                discord.command("roll", DIE, guild=guild, user=PLAYER + n)
                for n in range(50)
                for guild in guilds
            ]
            await asyncio.gather(*map(discord.ask, rolls))
            await until(lambda: all("Ready, in 1 servers" in bot.log for bot in bots))
        finally:
            codes = [await bot.stop() for bot in bots]
    assert (codes, discord.syncs) == ([0, 0], 1)
    numbers = sorted(int(re.search(r"#(\d+)", roll.text)[1]) for roll in rolls)
    assert numbers == sorted([*range(1, 51)] * 2)
    database = Database(postgres_url)
    assert sorted(await database.read(presences)) == guilds
    await database.close()
