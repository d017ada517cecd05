import pytest


@pytest.fixture
async def board(room):
    """Round 1: Ann's Eteus and Ben's Private Ed are called, against two Raiders who never run."""
    await room.ann.hero("Eteus")
    await room.ben.hero()
    board = await room.gm("battle start", fearless=True)
    await room.gm("gm foe", name="Raider", count=2)
    return board


@pytest.fixture
async def timed(room, board):
    """Both have joined, and each turn has a day. Every die misses."""
    await room.gm("table settings", turn_time="1d")
    for player in (room.ann, room.ben):
        await player.click(board, "Join")
    room.spare_dice.faces.extend([18] * 200)
    return board
