from itertools import count

import pytest

from bot.play.core.caller import Caller
from bot.play.core.game import Game
from tests.strategies import SeededDice


@pytest.fixture
def play(database):
    """Plays a move as a GM, with no Discord between."""
    interactions = count(1)

    def run(move, *, guild=1, user=1, interaction=None, game=None):
        caller = Caller(
            interaction_id=interaction or next(interactions),
            guild_id=guild,
            channel_id=1,
            user_id=user,
            manages_server=True,
        )
        return move(game or run.game, caller)

    run.game = Game(database, SeededDice(1))
    return run
