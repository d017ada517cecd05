"""A stand-in that also keeps the bot's messages as people see them, and holds them to the limits.

That costs time for each request, so the benchmark uses the plain one.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

import discord
from aiohttp import web
from aiohttp.typedefs import Handler

from tools.loopback import limits, payloads
from tools.loopback.bot_limits import OLD_MESSAGE_SECONDS, BotLimits
from tools.loopback.payloads import Json
from tools.loopback.standin import (
    AUTOCOMPLETE,
    GUILD,
    SUBMIT,
    Exchange,
    StandIn,
    as_json,
    despite,
    pings_of,
)

POST, THINK, DEFER_REDRAW, REDRAW, SUGGEST, OPEN_FORM = 4, 5, 6, 7, 8, 9
EPHEMERAL = 64
_CONTENTS = ("content", "embeds", "components", "attachments")
_VIEW_CHANNEL = discord.Permissions(view_channel=True).value
_TO_POST = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True
).value


@dataclass(eq=False)
class Message:
    id: int
    # The interaction that it answered.
    origin: Exchange
    private: bool
    body: Json = field(default_factory=dict)
    deleted: bool = False
    posted_at: float = field(default_factory=time.time)
    # The mentions that notified someone. Only those of a new message do, and no edit's.
    pinged: set[str] = field(default_factory=set)

    @property
    def text(self) -> str:
        return json.dumps(self.body, ensure_ascii=False)

    @property
    def channel_id(self) -> int:
        return int(self.origin.payload["channel"]["id"])

    @property
    def controls(self) -> list[Json]:
        """Those that can be used."""
        if self.deleted:
            return []
        return [part for part in limits.parts_of(self.body) if not part.get("disabled")]

    def payload(self) -> Json:
        shown = {name: self.body.get(name) or [] for name in ("embeds", "components")}
        where = {"channel_id": str(self.channel_id), "flags": EPHEMERAL * self.private}
        return payloads.message(self.id) | shown | where


@dataclass
class Answer:
    """What has come of one interaction."""

    # The message that its token calls "@original".
    original: Message | None = None
    posted: list[Message] = field(default_factory=list)
    redrew: bool = False
    form: Json | None = None
    # The bot did answer, but after the three seconds.
    too_late: bool = False


class StandInWithChannels(StandIn):
    def __init__(
        self, hidden_channels: Iterable[int] = (), guilds: Iterable[int] = (GUILD,)
    ) -> None:
        """The bot user cannot see the hidden channels, so there it edits only with a token."""
        super().__init__(guilds)
        self._runner.app.middlewares.append(self._note_crashes)
        self.gateway.guild_payload = self._guild
        # What the bot has posted as its own user, and when it made each request as that user.
        self.unasked: list[Message] = []
        self.request_times: list[float] = []
        self.bot_limits = BotLimits()
        self._hidden_channels = set(hidden_channels)
        # The ids of the private threads that the bot user has not been added to.
        self._shut_threads: set[int] = set()
        self._by_nonce: dict[str, Message] = {}
        self.messages: dict[int, Message] = {}
        # By token.
        self._answers: defaultdict[str, Answer] = defaultdict(Answer)
        # Why each request that Discord would have rejected was.
        self.rejected: list[str] = []

    def _guild(self, guild_id: int) -> Json:
        """With six channels, and the bot user as a member who may post in those that it sees."""
        hiding = [{"id": str(guild_id), "type": 0, "allow": "0", "deny": str(_VIEW_CHANNEL)}]
        channels = [
            payloads.channel(guild_id)
            | {"id": str(each), "permission_overwrites": hiding * (each in self._hidden_channels)}
            for each in range(guild_id + 1, guild_id + 7)
        ]
        everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(_TO_POST)}
        bot = {"user": payloads.user(payloads.APPLICATION_ID), "roles": [], "flags": 0}
        return payloads.guild(guild_id) | {
            "channels": channels,
            "roles": [everyone],
            "members": [bot],
        }

    def answer_to(self, exchange: Exchange) -> Answer:
        return self._answers[exchange.payload["token"]]

    def post(self, origin: Exchange, body: Json) -> Message:
        private = bool(body.get("flags", 0) & EPHEMERAL)
        message = Message(payloads.snowflake(time.time()), origin, private, _edited({}, body))
        message.pinged = set(pings_of(body))
        self.messages[message.id] = message
        return message

    def private_thread(self, thread_id: int, parent_id: int) -> Json:
        """Commands work in it, but the bot user cannot see it until it is mentioned there."""
        self._shut_threads.add(thread_id)
        return payloads.thread(thread_id, parent_id, private=True)

    async def mention_the_bot_in(self, thread: Json, guild_id: int = GUILD) -> None:
        self._shut_threads.remove(int(thread["id"]))
        await self.gateway.dispatch(guild_id, "THREAD_CREATE", thread | {"guild_id": str(guild_id)})

    @web.middleware
    async def _note_crashes(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except ConnectionError:  # the bot was killed part of the way through
            return web.Response(status=400)
        except web.HTTPException:
            raise
        except Exception as error:
            self.rejected.append(f"a request that the stand-in could not read ({error!r})")
            raise

    async def _acknowledge(self, exchange: Exchange, body: Json) -> web.Response:
        kind, data, answer = body["type"], body.get("data") or {}, self.answer_to(exchange)
        clicked = self.messages.get(int(exchange.payload.get("message", {}).get("id", 0)))
        if faults := _first_answer_faults(exchange, kind, data, clicked):
            return self._reject(exchange, faults)
        response = await super()._acknowledge(exchange, body)
        if response.status != 200:
            answer.too_late |= response.status == 404
            return response
        if kind in (POST, THINK):
            answer.original = self.post(exchange, data)
            answer.posted.append(answer.original)
        elif kind in (REDRAW, DEFER_REDRAW) and clicked:
            answer.original, answer.redrew = clicked, kind == REDRAW
            clicked.body = _edited(clicked.body, data)
        elif kind == OPEN_FORM:
            answer.form = data
        told = {"id": exchange.payload["id"], "type": kind}
        if answer.original:
            told["response_message_id"] = str(answer.original.id)
            told["response_message_ephemeral"] = answer.original.private
        return as_json({"interaction": told})

    async def _follow_up(
        self, request: web.Request, exchange: Exchange, body: Json | None
    ) -> web.Response:
        answer, named = self.answer_to(exchange), request.path.rpartition("/")[2]
        if exchange.acknowledged_after is None:
            return await super()._follow_up(request, exchange, body)
        if request.method == "POST" and body is not None:
            if faults := list(limits.message_faults(body)):
                return self._reject(exchange, faults)
            answer.posted.append(posted := self.post(exchange, body))
            await self._shown(exchange, body, redraws=False)
            return as_json(posted.payload())
        own = {"@original": answer.original} | {str(each.id): each for each in answer.posted}
        message = own.get(named)
        response = self._change(message, body)
        if response.status == 200 and body is not None:
            answer.redrew |= message not in answer.posted and not exchange.answered.is_set()
            await self._shown(exchange, body, redraws=True)
        return response

    async def _rest(self, request: web.Request) -> web.Response:
        self.request_times.append(time.monotonic())
        match request.method, request.match_info["path"].split("/"):
            case "POST", ["channels", channel_id, "messages"]:
                return await self._post_as_the_bot(request, int(channel_id))
            case "PATCH", ["channels", channel_id, "messages", message_id]:
                return await self._edit_as_the_bot(request, int(channel_id), int(message_id))
            case "GET", ["channels", channel_id] if int(channel_id) in self._shut_threads:
                return _missing_access()
        return await super()._rest(request)

    def _is_hidden(self, channel_id: int) -> bool:
        return channel_id in self._hidden_channels or channel_id in self._shut_threads

    async def _post_as_the_bot(self, request: web.Request, channel_id: int) -> web.Response:
        if self._is_hidden(channel_id):
            self.rejected.append(f"a post in the hidden channel {channel_id}")
            return _missing_access()
        limited = self.bot_limits.refusal(channel_id, edits_an_old_message=False)
        if limited is not None:
            return limited
        land = partial(self._post_unasked, channel_id, await request.json())
        return await despite(self.bot_limits.faults_of_a_post(), request, land)

    async def _post_unasked(self, channel_id: int, body: Json) -> web.Response:
        origin = Exchange({"channel": {"id": str(channel_id)}, "data": {}}, time.time())
        if faults := list(limits.message_faults(body)):
            return self._reject(origin, faults)
        if body.get("enforce_nonce") and body["nonce"] in self._by_nonce:
            return as_json(self._by_nonce[body["nonce"]].payload())
        message = self._by_nonce[body.get("nonce", "")] = self.post(origin, body)
        self.unasked.append(message)
        return as_json(message.payload())

    async def _edit_as_the_bot(
        self, request: web.Request, channel_id: int, message_id: int
    ) -> web.Response:
        if self._is_hidden(channel_id):
            return _missing_access()
        message = self.messages.get(message_id)
        if message and (message.private or message.channel_id != channel_id):
            message = None
        is_old = message is not None and time.time() - message.posted_at > OLD_MESSAGE_SECONDS
        limited = self.bot_limits.refusal(channel_id, edits_an_old_message=is_old)
        if limited is not None:
            return limited
        return self._change(message, await request.json())

    def _change(self, message: Message | None, changes: Json | None) -> web.Response:
        """Edit it or, with no changes, delete it."""
        if message is None or message.deleted:
            return as_json({"message": "Unknown Message", "code": 10008}, 404)
        if changes is None:
            message.deleted = True
            return web.Response(status=204)
        edited = _edited(message.body, changes)
        if faults := list(limits.message_faults(edited)):
            return self._reject(message.origin, faults)
        message.body = edited
        return as_json(message.payload())

    def _reject(self, exchange: Exchange, faults: list[str]) -> web.Response:
        self.rejected += [f"{fault}, in answer to {exchange.payload['data']}" for fault in faults]
        return as_json({"message": "Invalid Form Body", "code": 50035}, 400)


def _missing_access() -> web.Response:
    return as_json({"message": "Missing Access", "code": 50001}, 403)


def _edited(body: Json, changes: Json) -> Json:
    return body | {name: changes[name] for name in _CONTENTS if name in changes}


def _first_answer_faults(
    exchange: Exchange, kind: int, data: Json, clicked: Message | None
) -> list[str]:
    asked = exchange.payload["type"]
    if (kind == SUGGEST) != (asked == AUTOCOMPLETE) or (kind, asked) == (OPEN_FORM, SUBMIT):
        return [f"an answer of type {kind} does not fit an interaction of type {asked}"]
    if kind in (REDRAW, DEFER_REDRAW) and clicked is None:
        return ["there is no message to redraw"]
    if kind == REDRAW and clicked:
        return list(limits.message_faults(_edited(clicked.body, data)))
    checks = {
        POST: limits.message_faults,
        OPEN_FORM: limits.form_faults,
        SUGGEST: limits.suggestion_faults,
    }
    return list(checks[kind](data)) if kind in checks else []
