"""A server on simcord, with a GM and players: the one place where tests touch simcord."""

import json
import logging
import re
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

import discord
import simcord
from simcord.backend.models.channel import Overwrite

from bot.app import GruntBot
from bot.formats.hero_file import hero_document
from bot.formats.text import fold
from bot.play.core.game import Game
from bot.reply.traffic import Traffic
from rules import READY_MADE, ScriptedDice
from rules.beats import last_roll
from tests.stored import dump


def plain(text):
    """Markdown as it reads."""
    unmarked = re.sub(r"\\(.)|[*`]", lambda m: m[1] or "", text)
    return unmarked.replace("\xa0", " ").replace("\u200b", "")


def raw_text(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def logged_errors(records):
    return [record.getMessage() for record in records if record.levelno >= logging.ERROR]


class Seen:
    """The messages that one interaction brought, as they now are."""

    def __init__(self, result):
        assert result.acknowledged
        self.result = result

    @property
    def messages(self):
        # A click that was deferred has the clicked card as its response, redrawn or not.
        own = None if self.result.deferred and self.result.followups else self.result.response
        return [*filter(None, [own]), *self.result.followups]

    @property
    def message(self):
        return self.messages[-1]

    @property
    def text(self):
        return plain("\n".join(map(raw_text, self.messages)))

    @property
    def public(self):
        return plain("\n".join(raw_text(m) for m in self.messages if not m.ephemeral))

    @property
    def title(self):
        return plain(self.message.embeds[0].title)

    @property
    def footer(self):
        return self.message.embeds[0].footer.text

    @property
    def number(self):
        return int(self.footer.rpartition("#")[2])

    @property
    def private(self):
        return all(message.ephemeral for message in self.messages)

    @property
    def controls(self):
        """Label or placeholder -> the message that has it, and the control."""
        return {
            part.get("label") or part["placeholder"]: (message, part)
            for message in self.messages
            for row in message.components
            for part in row["components"]
        }

    @property
    def buttons(self):
        """The labels on the last message alone."""
        rows = self.message.components
        return [part["label"] for row in rows for part in row["components"] if "label" in part]

    def control(self, beginning):
        return next(found for name, found in self.controls.items() if name.startswith(beginning))

    def options(self, beginning):
        return {
            option["label"]: option["value"] for option in self.control(beginning)[1]["options"]
        }

    @property
    def fields(self):
        return {
            label["component"]["custom_id"]: label["component"]
            for label in self.result.modal["components"]
        }

    async def file(self):
        return await self.message.attachments[0].read()


class Person:
    def __init__(self, room, actor, channel):
        self.room, self.actor, self.channel, self.id = room, actor, channel, actor.id

    def at(self, channel):
        return Person(self.room, self.actor, channel)

    async def _does(self, deed, dice):
        """Exactly the given dice must be rolled."""
        self.room.dice.faces.extend(dice)
        seen = Seen(await deed)
        assert not self.room.dice.faces, seen.text
        return seen

    async def __call__(self, command, /, dice=(), **options):
        if command == "roll":
            dice, options = options.pop("faces", ()), {"dice": dice, **options}
        return await self._does(self.actor.slash(self.channel, command, **options), dice)

    async def click(self, seen, label, dice=()):
        message, part = seen.control(label) if isinstance(seen, Seen) else seen
        return await self._does(self.actor.click(message, custom_id=part["custom_id"]), dice)

    async def pick(self, seen, prompt, *labels, dice=()):
        message, part = seen.control(prompt)
        values = _values(part, labels)
        return await self._does(
            self.actor.select(message, values, custom_id=part["custom_id"]), dice
        )

    async def submit(self, seen, dice=(), **values):
        """Fields that are not given keep what the form opened with."""
        filled = {}
        for name, field in seen.fields.items():
            given = values.get(name.replace(":", "_"))
            if field["type"] == discord.ComponentType.file_upload.value:
                filled[name] = given
            elif "options" not in field:
                filled[name] = field.get("value", "") if given is None else given
            else:
                ticked = [option["label"] for option in field["options"] if option.get("default")]
                filled[name] = _values(field, ticked if given is None else given)
        return await self._does(self.actor.submit_modal(seen.result, filled), dice)

    async def confirm(self, command, /, dice=(), **options):
        asked = await self(command, **options)
        assert asked.private
        assert "Confirm" in asked.controls, asked.text
        return await self.click(asked, "Confirm", dice)

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(len(choice["name"]) <= 100 for choice in choices)
        return [choice["name"] for choice in choices]

    async def end_battle(self, dice=(), **options):
        """The Details of the end, which show its dice."""
        return await self.click(await self.confirm("battle end", dice, **options), "Details")

    async def paste(self, sheet, **fields):
        """The preview, or the faults, of a typed sheet."""
        return await self.submit(await self("hero paste"), sheet=sheet, **fields)

    async def hero(self, template="Private Ed", **fields):
        """Bring in a ready-made hero with some fields set, the way a user could."""
        document = hero_document(replace(READY_MADE[template], **fields))
        seen = await self("hero import", file=("hero.json", json.dumps(document).encode()))
        assert seen.title.startswith(f"New {fields.get('kind', 'hero')}"), seen.text
        return seen


def _values(menu, labels):
    return [next(o["value"] for o in menu["options"] if o["label"].startswith(x)) for x in labels]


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

    async def look_at_the_clock(self):
        seconds = await self.env.bot.get_cog("Upkeep").clock.look()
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

    def sent(self):
        """The bodies of the messages that went to Discord."""
        bodies = (request.json for request in self.env.http_requests if request.method != "PUT")
        return [body.get("data", body) for body in bodies if body]


@asynccontextmanager
async def open_room(database):
    room = Room(database)
    # Not simcord.run, which must be left in the task that entered it; a fixture's two ends are not.
    env = simcord.Env(room.new_bot(), settle_timeout=30)
    await env.start()
    try:
        room.set_up(env)
        yield room
    finally:
        await env.shutdown()
    env.raise_errors()
