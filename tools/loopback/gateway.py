"""The stand-in's gateway: sessions that can be dropped and resumed."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tools.loopback import payloads
from tools.loopback.payloads import Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11


@dataclass
class Session:
    shard: int
    shards: int
    socket: web.WebSocketResponse
    transport: asyncio.Transport | None
    sent: list[str] = field(default_factory=list)

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.shards == self.shard

    async def dispatch(self, event: str, data: Json) -> None:
        self.sent.append(
            json.dumps({"op": DISPATCH, "t": event, "s": len(self.sent) + 1, "d": data})
        )
        with suppress(ConnectionError):  # a resume will fetch it
            await self.socket.send_str(self.sent[-1])


class Gateway:
    def __init__(self, guilds: set[int]) -> None:
        # Those with the bot user. Any other can send interactions, and is never listed.
        self.guilds = guilds
        self.in_outage: set[int] = set()
        self.sessions: list[Session] = []
        self.resumes = 0
        self.guild_payload = payloads.guild

    async def dispatch(self, guild_id: int, event: str, data: Json) -> None:
        await next(s for s in reversed(self.sessions) if s.serves(guild_id)).dispatch(event, data)

    def drop(self) -> None:
        """Cut the latest connection, with no goodbye."""
        if transport := self.sessions[-1].transport:
            transport.abort()

    async def end_session(self) -> None:
        """End the latest session for good, so that the bot must identify again."""
        await self.sessions[-1].socket.send_json({"op": INVALID_SESSION, "d": False})

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is not web.WSMsgType.TEXT:
                break
            op, data = frame.json()["op"], frame.json()["d"]
            if op == HEARTBEAT:
                await socket.send_json({"op": ACK, "d": None})
            elif op == IDENTIFY:
                shard, shards = data.get("shard", (0, 1))
                await self._identify(
                    Session(shard, shards, socket, request.transport), request.host
                )
            elif op == RESUME:
                session = self.sessions[int(data["session_id"])]
                missed = session.sent[data["seq"] :]
                session.socket, session.transport = socket, request.transport
                self.resumes += 1
                for text in missed:
                    await socket.send_str(text)
                await session.dispatch("RESUMED", {})
        return socket

    async def _identify(self, session: Session, host: str) -> None:
        guilds = [guild_id for guild_id in self.guilds if session.serves(guild_id)]
        self.sessions.append(session)
        ready = {
            "user": payloads.user(payloads.APPLICATION_ID),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": str(len(self.sessions) - 1),
            "resume_gateway_url": f"ws://{host}/gateway",
            "shard": [session.shard, session.shards],
            "application": {"id": str(payloads.APPLICATION_ID), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for guild_id in set(guilds) - self.in_outage:
            await session.dispatch("GUILD_CREATE", self.guild_payload(guild_id))
