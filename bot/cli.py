"""The grunt-bot command."""

import argparse
import asyncio
import io
import logging
import sys
from collections.abc import Coroutine
from importlib.metadata import version
from pathlib import Path
from typing import Any, cast

import discord
from pydantic import ValidationError

from bot.episode_check import check_episode
from bot.service import MISCONFIGURED, CannotStart, serve
from bot.settings import HOW_TO_LOG_IN, Environment
from bot.store.copy import copy
from bot.store.engines import CannotOpen, database_url
from bot.store.sqlite.copies import back_up, restore


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "grunt-bot", description="An unofficial Discord bot for GRUNT."
    )
    parser.add_argument("--version", action="version", version=version("grunt-bot"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="run the bot on DISCORD_TOKEN")
    demo = commands.add_parser("demo", help="play in a browser, with no Discord account")
    demo.add_argument("--no-serve", action="store_true", help="print the opening scene and stop")
    backup = commands.add_parser("backup", help="copy a SQLite database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="where to write the copy")
    restoring = commands.add_parser("restore", help="put a backup in place, with the bot stopped")
    restoring.add_argument("file", type=Path, metavar="FILE", help="the backup")
    copying = commands.add_parser("copy", help="copy the whole database into an empty one")
    copying.add_argument("url", metavar="URL", help="the empty one, written as DATABASE_URL is")
    episodes = commands.add_parser("episode", help="tools for writing an episode")
    checking = episodes.add_subparsers(dest="tool", required=True).add_parser(
        "check", help="validate an episode file, and play it many times"
    )
    checking.add_argument("file", type=Path, metavar="FILE", help="the episode, in TOML")
    checking.add_argument("--plays", type=_count, default=1000, help="how often (default: 1000)")
    checking.add_argument("--seed", type=int, default=1, help="for other dice (default: 1)")
    checking.add_argument("--heroes", type=_count, help="how many (default: fewest, then most)")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number of 1 or more")
    return int(text)


def main(argv: list[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    # Reports quote users' text, which a console may be unable to show.
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    # The bot has no voice, so discord.py need not warn of missing voice libraries.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        if arguments.command == "demo":
            return _demo(serve_it=not arguments.no_serve)
        if arguments.command == "episode":
            return check_episode(arguments.file, arguments.plays, arguments.seed, arguments.heroes)
        environment = _environment()
        if arguments.command == "backup":
            back_up(database_url(environment.database_url), arguments.file)
            print(f"Copied the database to {arguments.file}.")
            return 0
        if arguments.command == "restore":
            replaced = restore(database_url(environment.database_url), arguments.file)
            print(f"Restored the database from {arguments.file}.")
            if replaced:
                print(f"The one that it replaced is now {replaced}: delete that when all is well.")
            return 0
        if arguments.command == "copy":
            source = database_url(environment.database_url)
            rows = _run(copy(source, database_url(arguments.url, "The target")))
            print(f"Copied and verified {rows:,} rows. To use the copy, set DATABASE_URL to it.")
            return 0
        _log_at(environment.log_level)
        return _run(serve(environment))
    except (CannotStart, CannotOpen) as problem:
        print(problem, file=sys.stderr)
        return MISCONFIGURED
    except KeyboardInterrupt:
        return 0


def _run(work: Coroutine[Any, Any, int]) -> int:
    # psycopg cannot use Windows' default loop. Elsewhere this one is the default.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(work)


def run_or_demo() -> int:
    """For `make run` alone: `grunt-bot run` never falls back."""
    try:
        has_token = bool(_environment().token)
    except CannotStart:
        has_token = True  # let `run` name the fault
    if not has_token:
        print(f"There is no DISCORD_TOKEN. To play on Discord, {HOW_TO_LOG_IN}")
        print("Meanwhile, here is the demo.\n")
    return main(["run" if has_token else "demo"])


def _environment() -> Environment:
    try:
        return Environment()
    except ValidationError as invalid:
        faults = [
            f"{str(error['loc'][0]).upper()}: {error['msg']}"
            if error["loc"]
            else error["msg"].removeprefix("Value error, ")
            for error in invalid.errors()
        ]
        raise CannotStart(f"{'; '.join(faults)}: fix that in .env or the environment.") from None
    except UnicodeDecodeError:
        raise CannotStart(".env is not UTF-8 text: save it as UTF-8.") from None


def _log_at(level: str) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(level)
    # At DEBUG the libraries would log tokens and all that users type.
    logging.getLogger("discord").setLevel("INFO" if level == "DEBUG" else level)


def _demo(*, serve_it: bool) -> int:
    try:
        from bot.demo.visit import demo
    except ModuleNotFoundError as missing:
        raise CannotStart(
            f"The demo needs {missing.name}: run pip install '.[demo]' in the checkout."
        ) from None
    asyncio.run(demo(serve=serve_it))
    return 0
