"""The grunt-bot command. The bot and the checker are each imported only when they are wanted."""

import argparse
import io
import sys
from importlib.metadata import version
from pathlib import Path
from typing import cast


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
    tools = episodes.add_subparsers(dest="tool", required=True)
    _add_checking(tools.add_parser("check", help="validate an episode, and play it many times"))
    return parser


def _add_checking(checking: argparse.ArgumentParser) -> None:
    checking.add_argument(
        "file", type=Path, metavar="FILE", help="the episode, in TOML, or a folder of its parts"
    )
    checking.add_argument("--plays", type=_count, default=1000, help="how often (default: 1000)")
    checking.add_argument("--seed", type=int, default=1, help="for other dice (default: 1)")
    party = checking.add_mutually_exclusive_group()
    party.add_argument("--heroes", type=_count, help="how many (default: fewest, then most)")
    party.add_argument(
        "--hero",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a hero file or typed sheet to play with; give it once for each hero",
    )
    checking.add_argument(
        "--report", type=Path, metavar="FILE", help="also write an HTML page, with a map"
    )
    checking.add_argument(
        "--transcript", action="store_true", help="print one play to read, and not the figures"
    )
    checking.add_argument("--json", action="store_true", help="print the figures as JSON")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number of 1 or more")
    return int(text)


def main(argv: list[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    # Reports quote users' text, which a console may be unable to show.
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    if arguments.command == "episode":
        from bot.checker.command import check_episode

        return check_episode(arguments)
    from bot.host_commands import run_command

    return run_command(arguments)


def run_or_demo() -> int:
    """For `make run` alone: `grunt-bot run` never falls back."""
    from bot.host_commands import has_a_token
    from bot.settings import HOW_TO_LOG_IN

    if has_a_token():
        return main(["run"])
    print(f"There is no DISCORD_TOKEN. To play on Discord, {HOW_TO_LOG_IN}")
    print("Meanwhile, here is the demo.\n")
    return main(["demo"])
