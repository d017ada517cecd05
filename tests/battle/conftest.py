import pytest


@pytest.fixture
async def board(room):
    """Round 1, with two Raiders in it. Ann has Eteus and Ben has Private Ed, yet to join.
    The GM plays the foes' turn; tests/pace has them act by themselves.

    Eteus: Body 13, guard 6, a javelin (2). Ed: Body 9, guard 3, a rifle (4). Both are skilled.
    A Raider: Body 9, guard 3, a club (2).
    """
    await room.leave_foes_to_the_gm()
    board = await room.gm("battle start", name="The ford")
    await room.ann.hero("Eteus")
    await room.ben.hero()
    await room.gm("gm foe", name="Raider", count=2)
    return board


@pytest.fixture
async def ford(room):
    """The same, but the heroes were there at its start, so round 1 waits for them."""
    await room.ann.hero("Eteus")
    await room.ben.hero()
    await room.leave_foes_to_the_gm()
    board = await room.gm("battle start", name="The ford")
    await room.gm("gm foe", name="Raider", count=2)
    return board
