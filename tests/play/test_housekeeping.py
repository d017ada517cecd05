"""Only a removal erases a game, and only after the bot has run for 30 days more."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.play.core.game import Game
from bot.play.heroes import heroes
from bot.play.table import housekeeping
from tests.stored import dump

DAY = 24 * 3600


@pytest.fixture
async def sweep(play, database):
    await play(heroes.pregen("Eteus"))

    def run(*, member=False, days=0, clock=0):
        game = Game(database, now=lambda: datetime.now(UTC) + timedelta(days=clock))
        return housekeeping.sweep(game, lambda _: member, days * DAY)

    return run


@pytest.mark.parametrize("member", [False, True])
async def test_idleness_never_erases(sweep, database, member):
    for months in range(1, 13):
        assert await sweep(member=member, days=31, clock=31 * months) == []
    assert (await dump(database))["erasures"] == []


async def test_no_clock_shortens_the_30_days(sweep):
    await sweep(member=True)
    for clock in (-60, 0, 31, 400):
        assert await sweep(clock=clock) == []
    assert [await sweep(days=1) for _ in range(32)] == [[]] * 30 + [[1], []]


async def test_a_server_that_comes_back_starts_from_nothing(sweep):
    for member, days in ((True, 0), (False, 0), (False, 30), (True, 1), (False, 1), (False, 29)):
        assert await sweep(member=member, days=days) == []
    assert await sweep() == []
