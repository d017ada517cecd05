"""`python -m tools.loopback.launch PORT MODULE ARGS...`: MODULE's main, aimed at the stand-in."""

import importlib
import sys

import discord.gateway
import discord.http
from yarl import URL


def launch(port: int, module: str, arguments: list[str]) -> None:
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/gateway")
    sys.exit(importlib.import_module(module).main(arguments))


if __name__ == "__main__":
    launch(int(sys.argv[1]), sys.argv[2], sys.argv[3:])
