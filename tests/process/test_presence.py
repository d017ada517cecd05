"""A real `grunt-bot run`, in servers that the gateway says nothing of."""

from tests.process.forked import BotProcess
from tools.loopback import payloads
from tools.loopback.process import until
from tools.loopback.standin import AUTOCOMPLETE, GUILD, PLAYER

HERO = {"template": "Eteus"}


async def test_play_without_the_bot_user_ends_a_removal(discord, tmp_path, sql):
    read, typed_in, idle, visited = guilds = [GUILD + (n << 22) for n in range(1, 5)]
    async with BotProcess(discord, tmp_path) as bot:
        for guild in guilds:
            await discord.ask(discord.command("hero pregen", HERO, guild=guild))
        await until(lambda: "Ready" in bot.log)
        await bot.stop()
    async with BotProcess(discord, tmp_path) as bot:
        await until(lambda: "Ready" in bot.log)
        sql("UPDATE guilds SET seconds_removed = 1")
        await discord.ask(discord.command("sheet", guild=read))
        typing = payloads.command("check", {"character": "e"}, focused="character")
        await discord.ask(discord.prepare(AUTOCOMPLETE, typing, guild=typed_in))
        await discord.ask(discord.command("sheet", guild=visited, installed_by=PLAYER))
        await until(lambda: len(sql("SELECT id FROM guilds WHERE seconds_removed")) == 2, 10)
    assert sql("SELECT id FROM guilds WHERE seconds_removed ORDER BY 1") == [(idle,), (visited,)]


async def test_the_gm_role_counts_in_a_server_with_no_bot_user(bot, discord, sql):
    guild, role = GUILD + (1 << 22), 55
    await discord.ask(discord.command("hero pregen", HERO, guild=guild))
    sql(f"UPDATE guilds SET settings = json_set(settings, '$.gm_role', {role})")
    calls = [discord.command("gm call", {"ability": "wit"}, guild=guild) for _ in range(2)]
    calls[0].payload["member"]["roles"] = [str(role)]
    for call in calls:
        await discord.ask(call)
    assert ["custom_id" in call.text for call in calls] == [True, False]
    await bot.stop()


async def test_a_removal_while_the_session_was_lost_starts_the_30_days(bot, discord, sql):
    stayed = GUILD + (1 << 22)
    discord.gateway.guilds.add(stayed)
    await discord.gateway.dispatch(stayed, "GUILD_CREATE", payloads.guild(stayed))
    for guild in (GUILD, stayed):
        await discord.ask(discord.command("hero pregen", HERO, guild=guild))
    await until(lambda: "Ready" in bot.log)
    discord.gateway.guilds.remove(GUILD)
    await discord.gateway.end_session()
    await until(lambda: sql("SELECT id FROM guilds WHERE seconds_removed = 0"), 30)
    await bot.stop()
    assert len(discord.gateway.sessions) == 2
    assert sql("SELECT id FROM guilds WHERE seconds_removed = 0") == [(GUILD,)]
