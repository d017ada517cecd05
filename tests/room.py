"""A server on simcord, with a GM and players."""

import logging
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

import discord
from simcord.backend.models.channel import Overwrite
from simcord.results import ResponseMessage

from bot.app import GruntBot
from bot.play.core.game import Game
from bot.reply.traffic import Traffic
from rules import ScriptedDice
from rules.beats import last_roll
from rules.names import fold
from tests.person import Person
from tests.simulated import simulated_discord
from tests.stored import dump


def logged_errors(records):
    return [record.getMessage() for record in records if record.levelno >= logging.ERROR]


class Room:
    def __init__(self, database):
        self.database = database
        self.dice = ScriptedDice(then=self)
        # Unless a test sets these, a die that it did not script is an error.
        self.spare_dice = ScriptedDice()
        self.now = datetime(2026, 1, 1, tzinfo=UTC)

    def roll(self, sides):
        return self.spare_dice.roll(sides)

    def new_bot(self):
        # Each reading of the clock is a second later, which keeps tests under the rate limit.
        traffic = Traffic(clock=count().__next__, defer_after=60)
        return GruntBot(Game(self.database, self.dice, lambda: self.now), traffic, shard_count=1)

    def set_up(self, env):
        self.env = env
        self.guild, self.gm = self.new_server()
        self.channel = self.gm.channel
        self.ann, self.ben = self.person(), self.person()

    def new_server(self):
        guild = self.env.create_guild()
        manager = guild.create_role("manager", permissions=discord.Permissions(manage_guild=True))
        actor = guild.add_member(self.env.create_user("gm"), roles=[manager])
        return guild, Person(self, actor, guild.create_text_channel("table"))

    def person(self, *roles):
        actor = self.guild.add_member(self.env.create_user("player"), roles=roles)
        return Person(self, actor, self.channel)

    async def thread(self):
        parent = self.env.bot.get_channel(self.channel.id)
        await parent.create_thread(name="aside", type=discord.ChannelType.public_thread)
        await self.env.settle()
        return self.channel.threads[-1]

    async def forbid(self, **permissions):
        """Set the bot's own permissions in the room's channel."""
        bits = discord.PermissionOverwrite(**permissions).pair()
        self.env.backend.set_overwrite(
            self.channel.id, Overwrite(self.env.bot.user.id, 1, *(b.value for b in bits))
        )
        await self.env.settle()

    async def leave_foes_to_the_gm(self):
        """As `foes_act:gm` does, but with no entry. For tests of one step of a round at a time."""

        def save(store):
            store.save_settings(replace(store.settings, foes_act="gm"))

        await self.database.write_guild(self.guild.id, None, save)

    async def wait(self, **time):
        """Let time pass with the bot running, so that it meets each deadline when it is due."""
        end = self.now + timedelta(**time)
        while (seconds := await self.look_at_the_clock()) is not None and self.now < end:
            self.now = min(end, self.now + timedelta(seconds=seconds))
        self.now = end

    @property
    def clock(self):
        return self.env.bot.get_cog("Upkeep").clock

    async def look_at_the_clock(self):
        seconds = await self.clock.look()
        await self.env.settle()
        return seconds

    async def restart(self):
        await self.env.restart_bot(self.new_bot())

    async def stored(self, name):
        found = await self.database.read_guild(self.guild.id, lambda s: s.sheets.named(fold(name)))
        return max(found, key=lambda sheet: sheet.id).character

    async def entry(self, number=None):
        """An entry of the journal: the latest, unless a number is given."""
        if number is None:
            entries = await self.rows("entries")
            number = max(row["number"] for row in entries if row["guild_id"] == self.guild.id)
        return await self.database.read_guild(self.guild.id, lambda s: s.journal.get(number))

    async def beats(self, kind, number=None):
        """That entry's beats of one class."""
        return [beat for beat in (await self.entry(number)).beats if isinstance(beat, kind)]

    async def beat(self, kind, number=None):
        """That entry's only beat of one class."""
        [beat] = await self.beats(kind, number)
        return beat

    async def rolled(self, number=None):
        """The die that stands in that entry's check or prayer."""
        return last_roll((await self.entry(number)).beats)

    async def battle(self):
        """The battle under way in the room's channel, or None."""
        battles = await self.database.read_guild(self.guild.id, lambda s: s.battles.under_way())
        return next((each for each in battles if each.channel_id == self.channel.id), None)

    async def ids_of(self, *names):
        ids = {row["name"]: row["id"] for row in await self.rows("characters")}
        return tuple(ids[name] for name in names)

    async def roster(self):
        """The names of those in that battle, in the order of joining."""
        names = {row["id"]: row["name"] for row in await self.rows("characters")}
        return [names[fighter] for fighter in (await self.battle()).roster]

    async def wounds(self, *names):
        return [(await self.stored(name)).wounds for name in names]

    async def dump(self):
        return await dump(self.database)

    async def rows(self, table):
        return (await dump(self.database, only=[table]))[table]

    async def game_dump(self):
        """All that is stored, but for questions and texts that wait for Confirm."""
        return {table: rows for table, rows in (await self.dump()).items() if table != "drafts"}

    async def refused(self, deed, *words):
        """The deed gets one private sentence with these words in it, and changes nothing."""
        before = await self.game_dump()
        seen = await deed
        assert seen.private, seen.text
        assert not seen.message.embeds, seen.text
        assert "\n" not in seen.text
        for word in words:
            assert word in seen.text
        assert await self.game_dump() == before
        return seen

    def public_cards(self):
        """What everyone sees in the room's channel, oldest first."""
        stored = self.env.backend.messages.get(self.channel.id, {})
        # Not channel.history(), which builds every message in full.
        messages = (ResponseMessage(self.env, stored[number]) for number in sorted(stored))
        return [message for message in messages if not message.ephemeral]

    def sent(self):
        """The bodies of the messages that went to Discord."""
        bodies = (request.json for request in self.env.http_requests if request.method != "PUT")
        return [body.get("data", body) for body in bodies if body]


@asynccontextmanager
async def open_room(database):
    room = Room(database)
    async with simulated_discord(room.new_bot()) as env:
        room.set_up(env)
        yield room
