"""A short run of `make soak`. The dice are real, so it asks only for what any run must give."""

from tools.soak.run import soak


async def test_random_play_with_kills_loses_nothing_and_meets_no_error(tmp_path):
    result = await soak(tmp_path, seed=16, kills=3, report=print, life=(200, 300))
    assert result.faults == []
    assert result.shown > 10
    assert len(+result.coverage.played) > 20
