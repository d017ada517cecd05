"""What a real `grunt-bot run` posts unasked, while Discord fails, limits or shuts it out."""

import asyncio
import shutil
import signal
import time
from bisect import bisect_left
from contextlib import asynccontextmanager

import pytest

from tests.process.forked import BotProcess
from tools.loopback import payloads
from tools.loopback.channels import StandInWithChannels
from tools.loopback.process import until
from tools.loopback.standin import GUILD, PLAYER, Fault

OTHER_GUILD = GUILD + (8 << 22)
ANN, BEN, GM = PLAYER, PLAYER + 1, PLAYER + 2
VIEW_AND_EMBED = str(1 << 10 | 1 << 14)
# A rate limit that lasts longer than the impatient bot waits, and one that it sits out.
LONG_LIMIT, SHORT_LIMIT = 3, 1.5


@pytest.fixture
async def discord():
    async with StandInWithChannels(guilds=[GUILD, OTHER_GUILD]) as stand_in:
        yield stand_in
    assert stand_in.rejected == []


@pytest.fixture
def running(discord, tmp_path, sqlite_template):
    (tmp_path / "data").mkdir()
    shutil.copy(sqlite_template, tmp_path / "data")

    @asynccontextmanager
    async def run(module="tests.process.impatient"):
        async with BotProcess(discord, tmp_path, module=module) as bot:
            yield bot
        assert "Traceback" not in bot.log

    return run


class Table:
    """Ann's Eteus and Ben's Achilles, in one channel, with an hour to a turn."""

    def __init__(self, discord, sql, guild=GUILD, channel=None):
        self.discord, self.sql, self.guild = discord, sql, guild
        self.channel = channel or payloads.channel(guild)
        self.id = int(self.channel["id"])

    async def _send(self, exchange):
        exchange.payload["channel"] = self.channel
        exchange.payload["app_permissions"] = VIEW_AND_EMBED
        await self.discord.ask(exchange)
        return self.discord.answer_to(exchange).original

    async def command(self, user, command, **options):
        who = {"guild": self.guild, "user": user, "gm": user == GM}
        return await self._send(self.discord.command(command, options, **who))

    async def click(self, user, message, label):
        [control] = [each for each in message.controls if each.get("label") == label]
        who = {"guild": self.guild, "user": user}
        await self._send(self.discord.click(control["custom_id"], message.id, **who))

    async def gather(self):
        await self.command(ANN, "hero pregen", template="Eteus")
        await self.command(BEN, "hero pregen", template="Achilles")
        await self.command(GM, "table settings", turn_time="1h")

    async def fight(self):
        """Round 1 waits for Ben alone, and one round cannot decide the fight."""
        await self.gather()
        board = await self.command(GM, "battle start", fearless=True)
        await self.command(GM, "gm foe", name="Yak", body=54, armour=9, weapon=0)
        await self.click(BEN, board, "Join")
        await self.click(ANN, board, "Attack")
        return board

    async def time_runs_out(self):
        now = int(time.time())
        self.sql(
            f"UPDATE deadlines SET due_at = {now}, wake_at = {now} WHERE channel_id = {self.id}"
        )
        # Any new deadline has the bot look at them all.
        aside = payloads.channel(self.guild) | {"id": str(self.guild + 6)}
        await Table(self.discord, self.sql, self.guild, aside).command(GM, "gm call", ability="wit")

    def messages(self, words):
        here = (each for each in self.discord.messages.values() if each.channel_id == self.id)
        return [each for each in here if words in each.text]

    def is_all_shown(self):
        return self.messages("Round 2") and not self.sql("SELECT * FROM unshown_plays")


async def test_posts_that_meet_a_503_or_a_dropped_connection_arrive_once(running, discord, sql):
    async with running():
        table = Table(discord, sql)
        first = await table.fight()
        # The second try lands, though the bot cannot know that.
        discord.bot_limits.post_faults += [Fault(503), Fault(lands=True)]
        await table.time_runs_out()
        await until(table.is_all_shown, 20)
    notice, board = discord.unasked
    assert (f"/{first.id})" in notice.text, "Round 2" in board.text) == (True, True)
    assert (notice.pinged, board.pinged) == (set(), {f"<@{ANN}>", f"<@{BEN}>"})
    assert "Achilles** → Yak" in first.text


async def test_a_round_that_an_outage_and_a_kill_hid_is_told_afterwards(running, discord, sql):
    table = Table(discord, sql)
    async with running() as bot:
        first = await table.fight()
        discord.bot_limits.post_faults += [Fault(503)] * 99
        await table.time_runs_out()
        await until(lambda: "Round 2" in first.text, 20)
        await bot.stop(signal.SIGKILL)
    assert discord.unasked == []
    discord.bot_limits.post_faults.clear()
    async with running():
        await until(lambda: discord.unasked and table.is_all_shown(), 20)
    missed, board = discord.unasked
    assert ("Achilles" in missed.text, "Yak" in missed.text) == (True, True)
    assert ("Round 2" in board.text, board.pinged) == (True, {f"<@{ANN}>", f"<@{BEN}>"})


async def test_posting_goes_on_after_a_global_limit_that_outlasts_the_wait(running, discord, sql):
    async with running() as bot:
        table = Table(discord, sql)
        await table.fight()
        await until(lambda: "Ready" in bot.log)
        discord.bot_limits.limit_all(LONG_LIMIT)
        await table.time_runs_out()
        await until(lambda: discord.unasked and table.is_all_shown(), LONG_LIMIT + 20)
    assert discord.bot_limits.refused > 0
    assert "Round 2" in discord.unasked[-1].text


async def test_a_limited_channel_holds_up_no_other(running, discord, sql):
    async with running(module="bot.cli") as bot:
        slow, other = Table(discord, sql), Table(discord, sql, OTHER_GUILD)
        await asyncio.gather(slow.fight(), other.fight())
        discord.bot_limits.limit_channel(slow.id, 300)
        await slow.time_runs_out()
        await until(lambda: discord.bot_limits.refused)
        await other.time_runs_out()
        await until(lambda: other.messages("Round 2"), 20)
    # The bot was still waiting on the slow channel's first post.
    assert "could not be posted" not in bot.log


@pytest.mark.parametrize("seconds", [SHORT_LIMIT, LONG_LIMIT])
async def test_an_old_drawing_that_was_held_up_does_not_stay(running, discord, sql, seconds):
    async with running():
        table = Table(discord, sql)
        await table.gather()
        call = await table.command(GM, "gm call", ability="wit")
        await until(lambda: sql("SELECT * FROM shared_cards WHERE kind = 'call'"))
        call.posted_at -= 2 * 3600
        call.origin.webhook_faults += [Fault(401)] * 9  # its token has expired
        discord.bot_limits.limit_old_edits(seconds)
        await table.command(GM, "table settings", turn_time="2d")
        await until(lambda: discord.bot_limits.refused)
        requests = len(discord.request_times)
        await table.click(ANN, call, "Roll")
        # The held edit lands, and then what puts it right.
        await until(lambda: len(discord.request_times) >= requests + 2, seconds + 10)
        await asyncio.sleep(0.3)
    [live] = [each for each in table.messages("Yet to roll") if each.controls]
    assert "**Yet to roll:** Achilles" in live.text


async def test_a_process_keeps_to_its_share_of_the_global_limit(running, discord, sql):
    async with running(module="tests.process.one_shard"):
        table = Table(discord, sql)
        await table.gather()
        for _ in range(9):
            await table.command(GM, "gm call", ability="wit")
        discord.request_times.clear()
        await table.time_runs_out()
        await until(lambda: len(discord.unasked) == 9, 20)
    times = discord.request_times
    most = max(place + 1 - bisect_left(times, at - 1) for place, at in enumerate(times))
    assert most <= 50 / 8


async def test_a_private_thread_is_told_to_let_the_bot_in(running, discord, sql):
    thread = discord.private_thread(GUILD + 50, GUILD + 1)
    async with running():
        table = Table(discord, sql, channel=thread)
        await table.fight()
        [told] = table.messages("This thread is private")
        assert (f"<@{payloads.APPLICATION_ID}>" in told.text, told.private) == (True, False)
        await table.time_runs_out()
        await until(lambda: sql("SELECT * FROM deadlines WHERE wake_at IS NULL"), 20)
        assert sql("SELECT * FROM entries WHERE kind = 'foes_turn'") == []

        await discord.mention_the_bot_in(thread)
        await until(table.is_all_shown, 20)
