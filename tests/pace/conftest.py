import pytest


@pytest.fixture
async def board(room):
    """Round 1: Ann's Eteus and Ben's Private Ed are called, against two Raiders who never run."""
    await room.ann.hero("Eteus")
    await room.ben.hero()
    board = await room.gm("battle start", fearless=True)
    await room.gm("gm foe", name="Raider", count=2)
    return board
