"""The bot as one of eight processes, which the settings allow only on PostgreSQL."""

from bot import cli, service
from bot.app import GruntBot


def main(arguments):
    service.GruntBot = lambda game, **_: GruntBot(game, shard_count=8, shard_ids=[0])
    return cli.main(arguments)
