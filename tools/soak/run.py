"""The bot's lives: it starts, is played, is killed, and what it left is checked."""

import asyncio
import json
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from bot.app import GruntBot  # noqa: F401 - declares every control
from bot.cards.core.control_id import CONTROL_IDS
from tools.loopback.channels import StandInWithChannels
from tools.loopback.process import BotProcess, until
from tools.soak import stored
from tools.soak.check_deadlines import deadline_faults
from tools.soak.check_deaths import death_faults, fatal_entries
from tools.soak.check_errors import error_faults
from tools.soak.check_imports import campaign_faults
from tools.soak.check_journal import journal_faults
from tools.soak.check_sheets import sheet_faults
from tools.soak.check_shown import Plays
from tools.soak.client import Client, Unanswered
from tools.soak.coverage import Coverage
from tools.soak.errands.table import restore_the_gms, set_the_tables
from tools.soak.moves import Move
from tools.soak.people import GMS, SIDE_ROOM
from tools.soak.play import Play

# How many people act at once.
_AT_ONCE = 8
# How many interactions a life lasts for, at least and at most. With more, people would wait
# for the limit on commands to lift.
LIFE = (10, 350)
_MOST_FAULTS = 20
_LAST_LIFE_SECONDS = 60
# The chance that one of the bot's own posts begins a run of failures.
_POSTS_THAT_FAIL = 0.15
_QUICK_BOT = {"module": "tools.loopback.quick_turns", "LOG_LEVEL": "debug"}


@dataclass
class Result:
    coverage: Coverage
    faults: list[str] = field(default_factory=list)
    # How many entries' numbers people saw, and how many interactions a kill cut off.
    shown: int = 0
    cut_off: int = 0
    # How many times a hero was killed or doomed in an episode.
    deaths: int = 0


async def soak(
    folder: Path,
    seed: int,
    kills: int,
    report: Callable[[str], None],
    life: tuple[int, int] = LIFE,
    spare_kills: int = 0,
) -> Result:
    """It stops at the first kill after a fault, and leaves the database as it was then.

    It uses its spare kills only while chance has left some command or control unplayed.
    """
    random, began = Random(seed), time.monotonic()
    async with StandInWithChannels(hidden_channels=[SIDE_ROOM]) as discord:
        result = Result(Coverage(CONTROL_IDS))
        play, earlier = Play(random, result.coverage), None
        again: list[Move] = []
        plays = Plays()
        discord.bot_limits.fail_at_random(_POSTS_THAT_FAIL, Random(seed))
        for kill in range(1, kills + spare_kills + 1):
            if kill > kills and result.coverage.is_whole():
                break
            born = time.time()
            async with BotProcess(discord, folder, **_QUICK_BOT) as bot:
                client, length = Client(discord), random.randint(*life)
                if kill == 1:
                    await set_the_tables(client, random)
                await restore_the_gms(client)
                for move in again:
                    await discord.send(move.exchange)
                faults = await _play_and_kill(bot, play, client, length, random.random())
            # What the bot had sent before it died still arrives.
            await asyncio.sleep(0.1)
            moves = client.moves
            _write_down(moves, folder / "moves.jsonl")
            now = stored.read(stored.copy_aside(folder / "data/grunt.db", folder / "copy"))
            faults += [f"Discord would reject this: {why}" for why in discord.rejected]
            faults += [f"The database is damaged: {line}" for line in now.integrity if line != "ok"]
            faults += [*error_faults(moves, bot.log), *campaign_faults(now), *sheet_faults(now)]
            faults += await deadline_faults(now, folder / "copy/grunt.db")
            faults += journal_faults(earlier, now, moves, again)
            faults += death_faults(earlier, now, born, (gm.id for gm in GMS))
            plays.note(bot.log, now)
            faults += plays.never_shown(now, discord.unasked)

            result.coverage.names.update(f"/{name}" for name in client.commands)
            result.coverage.note(moves)
            result.coverage.kinds.update(entry.kind for entry in now.entries.values())
            result.deaths += len(list(fatal_entries(now, born)))
            result.shown += sum(len(move.numbers_shown) for move in moves)
            result.cut_off += sum(not move.is_answered for move in moves)
            report(
                f"Kill {kill}, at {time.monotonic() - began:.0f} s: "
                f"{result.coverage.reached.total():,} moves, {result.shown:,} entries shown, "
                f"{result.cut_off:,} cut off, {len(now.entries):,} entries in play, "
                f"{len(plays.numbers):,} deadlines played, "
                f"{result.deaths:,} deaths and dooms in episodes, "
                f"{discord.bot_limits.refused:,} posts failed"
            )
            if faults:
                result.faults = faults[:_MOST_FAULTS]
                break
            # The next process is sent the last few that were played, as if they had not arrived.
            played = {entry.interaction_id for entry in now.entries.values()}
            earlier, again = now, [move for move in moves if move.id in played][-3:]
            discord.gateway.sessions.clear()
        if not result.faults:
            result.faults = await _show_the_rest(discord, folder, plays)
    return result


async def _show_the_rest(discord: StandInWithChannels, folder: Path, plays: Plays) -> list[str]:
    """One last life, in which no post fails and nobody plays, for what is still unshown."""
    discord.bot_limits.fail_at_random(0, Random())
    database = folder / "data/grunt.db"
    stored.make_unshown_due(database)
    async with BotProcess(discord, folder, **_QUICK_BOT) as bot:
        with suppress(TimeoutError):
            await until(lambda: not stored.count_unshown(database), _LAST_LIFE_SECONDS)
        await bot.stop()
    now = stored.read(stored.copy_aside(database, folder / "copy"))
    plays.note(bot.log, now)
    faults = [f"The play from #{n} is still unshown" for n in now.unshown & now.entries.keys()]
    return [*faults, *plays.never_shown(now, discord.unasked), *error_faults([], bot.log)]


async def _play_and_kill(
    bot: BotProcess, play: Play, client: Client, length: int, moment: float
) -> list[str]:
    """`moment`, from 0 to 1, is how far into the next few answers the kill comes."""

    def is_due() -> bool:
        return len(client.moves) >= length and not all(m.is_answered for m in client.moves[-5:])

    faults: list[str] = []
    try:
        async with asyncio.TaskGroup() as group:
            people = [group.create_task(play.keep_playing(client)) for _ in range(_AT_ONCE)]
            while not is_due():
                await asyncio.sleep(0.005)
            await asyncio.sleep(moment * 0.05)
            for task in people:
                task.cancel()
            if await bot.stop(signal.SIGKILL) != -signal.SIGKILL:
                faults.append("The bot had stopped by itself")
    except* Unanswered as unanswered:
        faults += map(str, unanswered.exceptions)
    return faults


def _write_down(moves: list[Move], path: Path) -> None:
    with path.open("a") as file:
        file.writelines(json.dumps(move.record(), ensure_ascii=False) + "\n" for move in moves)
