"""The bot, with any `turn_time` lasting two seconds, so that deadlines come within a test."""

from bot import cli
from bot.play.core.deadlines import SECONDS


def main(arguments: list[str]) -> int:
    SECONDS.update({name: 2 for name, seconds in SECONDS.items() if seconds})
    return cli.main(arguments)
