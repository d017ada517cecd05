"""What people's Discord does for them: it sends a command, a click or a form, and waits."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress

from bot.reply.traffic import MOST_COMMANDS, WINDOW
from tools.loopback import payloads
from tools.loopback.channels import Message, StandInWithChannels
from tools.loopback.payloads import Json
from tools.loopback.standin import AUTOCOMPLETE, CLICK, COMMAND, SUBMIT
from tools.soak.moves import Move, prefix_of
from tools.soak.people import Person, channel_payload

_SUBCOMMAND = 1
_PATIENCE_SECONDS = 60
# The bot counts by whole seconds, so people keep this far under its limit.
_SPARE_COMMANDS = 4


class Unanswered(Exception):
    pass


class Client:
    """It lasts for one life of the bot, as the bot's count of each user's commands does."""

    def __init__(self, discord: StandInWithChannels) -> None:
        self.discord = discord
        self.commands = dict(_commands_in(discord.commands))
        self.moves: list[Move] = []
        self._answered_at: defaultdict[Person, deque[float]] = defaultdict(deque)

    def commands_left(self, person: Person) -> int:
        """Before the bot would refuse them for going too fast."""
        times = self._answered_at[person]
        while times and times[0] < time.monotonic() - WINDOW:
            times.popleft()
        return MOST_COMMANDS - len(times)

    async def command(
        self, person: Person, channel_id: int, name: str, options: Json | None = None
    ) -> Move:
        data = payloads.command(name, options or {})
        return await self._send(self._prepare(f"/{name}", COMMAND, data, person, channel_id))

    async def suggestions(
        self, person: Person, channel_id: int, name: str, options: Json, focused: str
    ) -> list[str | int]:
        data = payloads.command(name, options, focused)
        move = await self._send(self._prepare(f"/{name}", AUTOCOMPLETE, data, person, channel_id))
        return [choice["value"] for each in move.exchange.messages for choice in each["choices"]]

    async def click(
        self, person: Person, message: Message, control: Json, picks: list[str] | None = None
    ) -> Move:
        data = {"component_type": control["type"], "custom_id": control["custom_id"]}
        data |= {} if picks is None else {"values": picks}
        move = self._prepare(prefix_of(control), CLICK, data, person, message.channel_id)
        move.exchange.payload["message"] = message.payload()
        if move.name == "confirm" and "name" in (asking := message.origin.payload["data"]):
            subcommands = [o["name"] for o in asking["options"] if o["type"] == _SUBCOMMAND]
            move.confirms = " ".join([f"/{asking['name']}", *subcommands])
        if files := message.origin.payload["data"].get("resolved", {}).get("attachments"):
            move.upload = self.discord.uploaded(next(iter(files.values()))["url"])
        return await self._send(move)

    async def submit(self, opener: Move, form: Json, fields: list[Json], **more: Json) -> Move:
        labels = [{"type": 18, "component": field} for field in fields]
        data = {"custom_id": form["custom_id"], "components": labels, **more}
        move = self._prepare(prefix_of(form), SUBMIT, data, opener.person, opener.channel_id)
        if clicked := opener.exchange.payload.get("message"):
            move.exchange.payload["message"] = clicked
        return await self._send(move)

    def _prepare(self, name: str, kind: int, data: Json, person: Person, channel_id: int) -> Move:
        exchange = self.discord.prepare(kind, data, user=person.id, gm=person.manages_server)
        exchange.payload["channel"] = channel_payload(channel_id)
        exchange.payload["member"]["roles"] = list(map(str, person.roles))
        return Move(name, person, channel_id, exchange, self.discord.answer_to(exchange))

    async def _send(self, move: Move) -> Move:
        while self.commands_left(move.person) < _SPARE_COMMANDS:
            await asyncio.sleep(0.05)
        self.moves.append(move)
        await self.discord.send(move.exchange)
        while not (move.is_answered or move.answer.too_late):
            if time.perf_counter() > move.exchange.sent_at + _PATIENCE_SECONDS:
                raise Unanswered(f"{move} had no answer in {_PATIENCE_SECONDS} seconds")
            move.exchange.answered.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(0.5):
                    await move.exchange.answered.wait()
        move.exchange.answered.set()
        if not move.is_typing:
            self._answered_at[move.person].append(time.monotonic())
            await _follow_ups(move)
        return move


async def _follow_ups(move: Move) -> None:
    """Nothing says that an answer is whole, so wait until no more of it comes."""
    seen = 0
    while seen < len(move.exchange.messages):
        seen = len(move.exchange.messages)
        await asyncio.sleep(0.03)


def _commands_in(tree: list[Json], group: str = "") -> Iterator[tuple[str, list[Json]]]:
    """The full name and the options of each."""
    for command in tree:
        name, options = f"{group}{command['name']}", command.get("options", [])
        if options and options[0]["type"] == _SUBCOMMAND:
            yield from _commands_in(options, f"{name} ")
        else:
            yield name, options
