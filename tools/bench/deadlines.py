"""What waiting deadlines add to a roll, and a thousand that fall due together."""

import asyncio
import sqlite3
import time
from bisect import bisect_left
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

from bot.play.battle import battles, foes, turns
from bot.play.core.caller import Caller
from bot.play.core.game import Game
from bot.play.heroes import heroes
from bot.play.table import settings
from bot.store.database import Database
from tools.bench.neighbours import watching
from tools.bench.rig import GUILDS, Rig, grown, rig, side_by_side, sqlite_in
from tools.bench.targets import report, report_ratio
from tools.bench.turns import take_turns
from tools.loopback.channels import StandInWithChannels
from tools.loopback.process import BotProcess, until
from tools.loopback.standin import PLAYER

WAITING = 10_000
DUE = 1000
ROUNDS = 30


async def deadlines(seeded: Path) -> None:
    await _not_due(seeded)
    await _due_together(seeded)


def _sql(folder: Path, statement: str) -> int:
    with closing(sqlite3.connect(folder / "data/grunt.db", timeout=10)) as db, db:
        return int((db.execute(statement).fetchone() or [0])[0])


async def _not_due(seeded: Path) -> None:
    full, now = grown(seeded, "waiting", {}), int(time.time())
    _sql(
        full,
        f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {WAITING}) "
        f"INSERT INTO deadlines SELECT {GUILDS[0]}, 0, 'call', i, 1, {now}, {now + 86400}, "
        f"{now + 43200} + i, 0 FROM n",
    )
    bots = {"with": rig(full), "without": rig(grown(seeded, "none-waiting", {}))}
    async with side_by_side(bots) as rigs:
        costs = await take_turns({name: r.cost_of_a_check for name, r in rigs.items()}, ROUNDS)
    what = f"A /check, with {WAITING:,} deadlines that are not due"
    report_ratio(what, costs.ratio("with", "without"), "one with none", most=1.1)


async def _begin_battles(folder: Path, guilds: list[int]) -> None:
    """Five in each server, with an hour to a turn. One of two heroes has attacked a wolf."""
    game, ids = Game(Database(sqlite_in(folder))), count(1)

    async def begin_in(guild: int) -> None:
        for n in range(5):
            gm = Caller(
                interaction_id=0,
                guild_id=guild,
                channel_id=guild + 1 + n,
                user_id=PLAYER + n,
                manages_server=True,
            )
            wolf = f"Wolf {n}"
            for move in (
                settings.change(turn_time="1h"),
                heroes.pregen("Eteus", f"Eteus {n}"),
                heroes.pregen("Eteus", f"Silent {n}"),
                battles.start(players=f"Eteus {n}, Silent {n}", fearless=True),
                foes.make(wolf, foes.FoeNumbers(body=54, armour=9, weapon=0)),
                battles.join(None, f"Silent {n}"),
                turns.typed_attack(wolf, None, f"Eteus {n}"),
            ):
                await move(game, replace(gm, interaction_id=next(ids)))

    # Together, so that they share their commits.
    await asyncio.gather(*map(begin_in, guilds))
    await game.database.close()


async def _due_together(seeded: Path) -> None:
    folder, busy = grown(seeded, "due", {}), GUILDS[2 : 2 + DUE // 5]
    await _begin_battles(folder, busy)
    due_at = int(time.time()) + 10
    _sql(folder, f"UPDATE deadlines SET due_at = {due_at}, wake_at = {due_at}")
    played = "SELECT count(*) FROM entries WHERE kind = 'foes_turn'"
    async with (
        StandInWithChannels(guilds=[*GUILDS[:2], *busy]) as discord,
        BotProcess(discord, folder) as bot,
    ):
        r = Rig(discord, bot, sqlite_in(folder))
        await r.ask(r.command("hero pregen", {"template": "Eteus"}, guild=GUILDS[1]), "Eteus")
        await asyncio.sleep(due_at - time.time())
        async with watching(r, f"{DUE:,} deadlines at once"):
            await until(lambda: len({each.channel_id for each in discord.unasked}) == DUE, 300)
        times = discord.request_times
        most = max(place - bisect_left(times, at - 1) + 1 for place, at in enumerate(times))
        turns_played = _sql(folder, played)
        report(f"Played: {turns_played:,}", "each once", is_met=turns_played == DUE)
        report(f"The most requests in a second: {most}", "50 at most", is_met=most <= 50)
