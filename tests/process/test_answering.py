"""A real `grunt-bot run`: nothing is played unseen, and what is played is seen once."""

import asyncio
import signal
import sqlite3
from contextlib import closing

from tools.loopback.process import until
from tools.loopback.standin import PLAYER, Fault

DIE = {"dice": "d6"}


async def test_a_command_that_discord_gave_up_on_is_not_played(bot, discord, sql):
    await discord.ask(discord.command("hero pregen", {"template": "Eteus"}))
    blow = {"amount": 5, "target": "Eteus"}
    late = await discord.send(discord.command("damage", blow, age=4))
    await discord.ask(discord.command("damage", blow))
    await bot.stop()
    assert late.messages == []
    assert sql("SELECT json_extract(sheet, '$.wounds') FROM characters") == [(5,)]


async def test_a_failed_deferral_cancels_work_that_is_still_waiting(bot, discord, tmp_path, sql):
    await discord.ask(discord.command("hero pregen", {"template": "Eteus"}))
    confirm = (await discord.ask(discord.command("berserk rite"))).control("Confirm")
    with closing(sqlite3.connect(tmp_path / "data/grunt.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        # They wait for the lock, for the writer, and for the card's turn.
        for exchange in (discord.command("roll", DIE), *map(discord.click, [confirm] * 2)):
            exchange.faults.append(Fault(404))
            await discord.send(exchange)
        await until(lambda: bot.log.count("could not be deferred") == 3)
    await bot.stop()
    assert sql("SELECT kind FROM entries") == [("pregen",)]


async def test_the_card_arrives_once_over_a_bad_connection(bot, discord, sql):
    def roll(*, age=0, faults=(), webhook_faults=()):
        exchange = discord.command("roll", DIE, age=age)
        exchange.faults += faults
        exchange.webhook_faults += webhook_faults
        return exchange

    await discord.ask(discord.command("hero pregen", {"template": "Eteus"}))
    export = discord.command("hero export")
    export.faults.append(Fault())
    # At this age a command is deferred at once.
    old = 1.5
    rolls = [
        roll(faults=[Fault()]),
        roll(faults=[Fault(lands=True)]),
        roll(faults=[Fault(502, lands=True)]),
        roll(age=old, faults=[Fault()]),
        roll(age=old, faults=[Fault(lands=True)]),
        roll(age=old, faults=[Fault(502, lands=True)]),
        roll(age=old, webhook_faults=[Fault()]),
    ]
    await asyncio.gather(*(discord.ask(each, 10) for each in [*rolls, export]))
    await bot.stop()
    assert [each.text.count("d6 →") for each in rolls] == [1] * len(rolls)
    assert sql("SELECT count(*) FROM entries") == [(1 + len(rolls),)]
    assert b"grunt-hero" in export.file
    assert "WARNING" not in bot.log


async def test_twenty_players_who_attack_at_once_all_appear_once(bot, discord, sql):
    players = range(PLAYER, PLAYER + 20)
    for player in players:
        hero = {"template": "Private Ed", "name": f"Hero {player % 100:02}"}
        await discord.ask(discord.command("hero pregen", hero, user=player))
    await discord.ask(discord.command("table settings", {"foes_act": "gm"}, gm=True))
    board = await discord.ask(discord.command("battle start", gm=True))
    # Between them they stand up to twenty miracles.
    await discord.ask(discord.command("gm foe", {"name": "Ox", "body": 54, "count": 9}, gm=True))
    clicks = [discord.click(board.control("Attack"), user=player) for player in [*players] * 2]
    for place, click in enumerate(clicks):
        click.lag = 0.05 * (place % 3 == 0)
    await asyncio.gather(*map(discord.ask, clicks))
    await bot.stop()
    assert sum("has acted" in click.text for click in clicks) == 20
    assert sql("SELECT count(*), count(DISTINCT user_id) FROM entries WHERE kind = 'attack'") == [
        (20, 20)
    ]
    shown = discord.redrawn[1]["embeds"][0]["description"]
    assert [shown.count(f"**Hero {player % 100:02}** · done") for player in players] == [1] * 20


async def test_an_answer_that_stalls_holds_up_no_other_player_for_long(bot, discord):
    for user, template in ((PLAYER, "Eteus"), (PLAYER + 1, "Achilles")):
        await discord.ask(discord.command("hero pregen", {"template": template}, user=user))
    board = await discord.ask(discord.command("battle start", gm=True))
    await discord.ask(discord.command("gm foe", {"name": "Ox", "body": 54}, gm=True))
    stalled, other = (discord.click(board.control("Attack"), user=PLAYER + n) for n in range(2))
    stalled.lag = 300
    await discord.send(stalled)
    await until(lambda: stalled.acknowledged_after)
    assert "Achilles** → Ox" in (await discord.ask(other, 15)).text
    assert not stalled.messages
    await bot.stop(signal.SIGKILL)
