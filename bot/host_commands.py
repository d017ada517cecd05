"""What a host does with the grunt-bot command: run, demo, backup, restore and copy."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Coroutine
from typing import Any

import discord
from pydantic import ValidationError

from bot.service import MISCONFIGURED, CannotStart, serve
from bot.settings import Environment
from bot.store.engines import CannotOpen, database_url
from bot.store.sqlite.copies import back_up, restore


def run_command(arguments: argparse.Namespace) -> int:
    """Carry out a command, and return its exit code."""
    # The bot has no voice, so discord.py need not warn of missing voice libraries.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        if arguments.command == "demo":
            return _demo(serve_it=not arguments.no_serve)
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
            from bot.store.copy import copy  # the running bot never needs it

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


def has_a_token() -> bool:
    """With settings that cannot be read it has one, so that `run` names the fault."""
    try:
        return bool(_environment().token)
    except CannotStart:
        return True


def _environment() -> Environment:
    try:
        return Environment()
    except ValidationError as invalid:
        faults = []
        for error in invalid.errors():
            if error["loc"]:
                faults.append(f"{str(error['loc'][0]).upper()}: {error['msg']}")
            else:
                faults.append(error["msg"].removeprefix("Value error, "))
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
