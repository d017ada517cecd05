from itertools import count

import pytest

from bot.play.core.caller import Caller
from bot.play.core.confirming import Asked, confirm
from bot.play.core.game import Game
from bot.play.episodes.going_on import after_any_move
from tests.strategies import SeededDice


@pytest.fixture
def play(database):
    """Plays a move as a GM, with no Discord between, and confirms any question."""
    interactions = count(1)

    async def run(move, *, guild=1, user=1, interaction=None, game=None, confirms=True, channel=1):
        caller = Caller(
            interaction_id=interaction or next(interactions),
            guild_id=guild,
            channel_id=channel,
            user_id=user,
            manages_server=True,
        )
        try:
            return await move(game or run.game, caller)
        except Asked as asked:
            if not confirms:
                raise
            _, result = await confirm(asked.draft_id)(game or run.game, caller)
            return result

    run.game = Game(database, SeededDice(1), after_any_move=after_any_move)
    return run
