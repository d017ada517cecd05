"""The stand-in's HTTP side, and the interactions that it sends."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Self

from aiohttp import web

from tools.loopback import payloads
from tools.loopback.gateway import Gateway
from tools.loopback.payloads import Json

TOKEN = "stand-in.bot.token"
GUILD = 1000 << 22
PLAYER = 700_000_000_000_000_000

COMMAND, CLICK, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
_DEFERRALS = (5, 6)
DEADLINE_SECONDS = 3
LARGEST_REQUEST = 25 * 2**20


class Fault(NamedTuple):
    """What becomes of one request."""

    # 404 is an expired interaction. With no status, the connection drops.
    status: int | None = None
    # Whether the request takes effect all the same.
    lands: bool = False


@dataclass
class Exchange:
    """One interaction, and all that the bot said to it."""

    payload: Json
    created_at: float
    # For the next tries at a first answer, and at an edit or a follow-up.
    faults: list[Fault] = field(default_factory=list)
    webhook_faults: list[Fault] = field(default_factory=list)
    # How long its answer takes to land.
    lag: float = 0
    sent_at: float = 0
    acknowledged_after: float | None = None
    answered_after: float = 0
    messages: list[Json] = field(default_factory=list)
    file: bytes = b""
    # The largest file that is accepted, where that is less than the interaction says.
    true_size_limit: int | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self) -> str:
        return json.dumps(self.messages, ensure_ascii=False)

    @property
    def pinged(self) -> set[str]:
        """The mentions that notify someone. With no `allowed_mentions`, all of them do."""
        return {mention for message in self.messages for mention in pings_of(message)}

    def control(self, label: str) -> str:
        rows = (row for message in self.messages for row in message.get("components", ()))
        parts = (part for row in rows for part in row["components"])
        return str(next(part["custom_id"] for part in parts if part.get("label") == label))


def as_json(body: Any, status: int = 200, **headers: str) -> web.Response:
    # discord.py reads JSON only under this exact type, with no charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class StandIn:
    def __init__(self, guilds: Iterable[int] = (GUILD,)) -> None:
        self.gateway = Gateway(set(guilds))
        self.syncs = 0
        self.commands: list[Json] = []
        # The switch on the developer portal's Installation page.
        self.user_installs = False
        # Whether to answer the command list with a 400, as for one that breaks a limit.
        self.rejects_commands = False
        # Whether the signed URLs of attachments have run out.
        self.uploads_expired = False
        self.port = 0
        # What each clicked message now shows.
        self.redrawn: dict[int, Json] = {}
        self._uploads: list[bytes] = []
        self._exchanges: dict[str, Exchange] = {}
        app = web.Application(client_max_size=LARGEST_REQUEST)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/uploads/{number}", self._download)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", "/api/webhooks/{id}/{token}{rest:.*}", self._webhook)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    def prepare(
        self,
        kind: int,
        data: Json,
        *,
        guild: int = GUILD,
        user: int = PLAYER,
        gm: bool = False,
        age: float = 0,
        thread: Json | None = None,
        installed_by: int | None = None,
    ) -> Exchange:
        """Its three seconds start now, or started `age` seconds ago.

        With `installed_by`, it comes through that user's install, and the server has none.
        """
        created_at = time.time() - age
        number = payloads.snowflake(created_at)
        exchange = Exchange(payloads.interaction(number, kind, data, guild, user, gm), created_at)
        if thread:
            exchange.payload["channel"] = thread
        if installed_by:
            exchange.payload["authorizing_integration_owners"] = {"1": str(installed_by)}
        self._exchanges[exchange.payload["token"]] = exchange
        return exchange

    def command(self, name: str, options: Json | None = None, **who: Any) -> Exchange:
        return self.prepare(COMMAND, payloads.command(name, options or {}), **who)

    def click(self, custom_id: str, message_id: int = 1, **who: Any) -> Exchange:
        exchange = self.prepare(CLICK, {"component_type": 2, "custom_id": custom_id}, **who)
        exchange.payload["message"] = payloads.message(message_id)
        return exchange

    def upload(self, name: str, data: bytes) -> payloads.Upload:
        self._uploads.append(data)
        url = f"http://127.0.0.1:{self.port}/uploads/{len(self._uploads) - 1}"
        return payloads.Upload(name, url, len(data))

    def uploaded(self, url: str) -> bytes:
        return self._uploads[int(url.rpartition("/")[2])]

    async def _download(self, request: web.Request) -> web.Response:
        if self.uploads_expired:
            return web.Response(status=404, text="This content is no longer available.")
        return web.Response(body=self.uploaded(request.path))

    async def send(self, exchange: Exchange) -> Exchange:
        exchange.sent_at = time.perf_counter()
        guild_id = int(exchange.payload["guild_id"])
        await self.gateway.dispatch(guild_id, "INTERACTION_CREATE", exchange.payload)
        return exchange

    async def ask(self, exchange: Exchange, seconds: float = 60) -> Exchange:
        await self.send(exchange)
        await asyncio.wait_for(exchange.answered.wait(), seconds)
        return exchange

    async def _rest(self, request: web.Request) -> web.Response:
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return as_json({"message": "401: Unauthorized", "code": 0}, 401)
        path = request.match_info["path"]
        if path.endswith("/commands"):
            self.syncs += 1
            self.commands = await request.json()
            for_users = any(1 in (c.get("integration_types") or ()) for c in self.commands)
            if self.rejects_commands or (for_users and not self.user_installs):
                return as_json({"message": "Invalid Form Body", "code": 50035}, 400)
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {"url": f"ws://{request.host}/gateway", "shards": 1, "session_start_limit": limit}
        bodies = {
            "users/@me": payloads.user(payloads.APPLICATION_ID),
            "oauth2/applications/@me": payloads.application(user_installs=self.user_installs),
            "gateway/bot": gateway,
            f"applications/{payloads.APPLICATION_ID}/commands": [],
        }
        return as_json(bodies[path])

    async def _callback(self, request: web.Request) -> web.Response:
        exchange = self._exchanges[request.match_info["token"]]
        thread = exchange.payload["channel"].get("thread_metadata", {})
        if thread.get("locked") and thread.get("archived"):
            return as_json({"message": "Thread is locked", "code": 160005}, 403)
        body = await _body(request, exchange)
        return await despite(exchange.faults, request, lambda: self._acknowledge(exchange, body))

    async def _acknowledge(self, exchange: Exchange, body: Json) -> web.Response:
        if exchange.acknowledged_after is not None:
            return as_json({"message": "Already acknowledged", "code": 40060}, 400)
        if time.time() > exchange.created_at + DEADLINE_SECONDS:
            return _fault(404)
        exchange.acknowledged_after = time.perf_counter() - exchange.sent_at
        if body["type"] not in _DEFERRALS:
            await self._shown(exchange, body["data"], redraws=body["type"] == 7)
        return as_json({"interaction": {"id": exchange.payload["id"], "type": body["type"]}})

    async def _webhook(self, request: web.Request) -> web.Response:
        exchange = self._exchanges[request.match_info["token"]]
        body = None if request.method == "DELETE" else await _body(request, exchange)
        land = partial(self._follow_up, request, exchange, body)
        return await despite(exchange.webhook_faults, request, land)

    async def _follow_up(
        self, request: web.Request, exchange: Exchange, body: Json | None
    ) -> web.Response:
        if exchange.acknowledged_after is None:
            return as_json({"message": "Unknown Webhook", "code": 10015}, 404)
        if body is None:
            return web.Response(status=204)
        await self._shown(exchange, body, redraws=request.method == "PATCH")
        return as_json(payloads.message(payloads.snowflake(time.time())))

    async def _shown(self, exchange: Exchange, message: Json, *, redraws: bool) -> None:
        if exchange.lag:
            await asyncio.sleep(exchange.lag)
        if redraws and "message" in exchange.payload:
            self.redrawn[int(exchange.payload["message"]["id"])] = message
        exchange.messages.append(message)
        exchange.answered_after = time.perf_counter() - exchange.sent_at
        exchange.answered.set()


async def _body(request: web.Request, exchange: Exchange) -> Any:
    if request.content_type == "application/json":
        return await request.json()
    form = await request.post()
    if isinstance(upload := form["files[0]"], web.FileField):
        file = upload.file.read()
        limit = exchange.true_size_limit or exchange.payload["attachment_size_limit"]
        if len(file) > limit:
            raise web.HTTPRequestEntityTooLarge(limit, len(file))
        exchange.file = file
    return json.loads(str(form["payload_json"]))


def pings_of(message: Json) -> Iterator[str]:
    allowed = message.get("allowed_mentions") or {"parse": ["users", "roles", "everyone"]}
    for found in re.finditer(r"<@([!&]?)(\d+)>|@everyone|@here", message.get("content") or ""):
        kind = "everyone" if not found[2] else "roles" if found[1] == "&" else "users"
        if kind in allowed.get("parse", ()) or found[2] in map(str, allowed.get(kind, ())):
            yield found[0]


async def despite(
    faults: list[Fault], request: web.Request, land: Callable[[], Awaitable[web.Response]]
) -> web.Response:
    if not faults:
        return await land()
    fault = faults.pop(0)
    if fault.lands:
        await land()
    if fault.status is None and request.transport:
        request.transport.abort()
    return _fault(fault.status or 500)


def _fault(status: int) -> web.Response:
    if status == 429:
        return as_json({"retry_after": 0.2, "global": False}, 429, Via="1.1 stand-in")
    return as_json({"message": "Fault", "code": 10062 if status == 404 else 0}, status)
