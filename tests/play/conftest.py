from functools import lru_cache
from itertools import count

import pytest

from bot.play.core.caller import Caller
from bot.play.core.confirming import Asked, confirm
from bot.play.core.game import Game
from bot.play.episodes.going_on import after_any_move
from bot.store.engines import is_sqlite, sqlite_writer
from tests.play.quick_table import QuickTable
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


# It keeps its compiled SQL from one test to the next.
_kept_engine = lru_cache(1)(sqlite_writer)


@pytest.fixture
def one_thread(database, monkeypatch):
    """For long games, played one move at a time. On SQLite, no transaction changes threads."""
    if not is_sqlite(database.url):
        yield
        return

    async def run(work):
        with connection.begin():
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            return work(connection)

    engine = _kept_engine(database.url)
    with engine.connect() as connection:
        connection.connection.driver_connection.execute("PRAGMA synchronous=OFF")
        monkeypatch.setattr(database, "read", run)
        monkeypatch.setattr(database, "write", lambda _guild, work: run(work))
        yield
    engine.dispose()


@pytest.fixture
def quick_table(database, monkeypatch, request):
    """Makes a `QuickTable` from its dice."""
    request.getfixturevalue("one_thread")
    return lambda dice: QuickTable(database, dice, monkeypatch)
