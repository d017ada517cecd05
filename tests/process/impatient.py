"""The bot, with its waits for Discord cut short, so that a test's rate limit can outlast them."""

from bot import cli
from bot.play.pace import unshown
from bot.reply import bot_user, edits, traffic


def main(arguments):
    traffic.TURN_SECONDS = 0.3
    bot_user.PATIENCE_SECONDS = edits.PATIENCE_SECONDS = 2
    unshown.SHORTEST_WAIT = 1
    return cli.main(arguments)
