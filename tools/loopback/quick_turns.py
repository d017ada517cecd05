"""The bot, with any `turn_time` lasting two seconds, so that deadlines come within a test."""

from bot import cli
from bot.play.core.deadlines import SECONDS
from bot.play.pace import unshown


def main(arguments: list[str]) -> int:
    SECONDS.update({name: 2 for name, seconds in SECONDS.items() if seconds})
    unshown.SHORTEST_WAIT = 1
    return cli.main(arguments)
