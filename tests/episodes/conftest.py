import pytest


@pytest.fixture
async def heroes(room):
    """Ann has Eteus (Body 13, Stamina 4, Pathos 8), and Ben Private Ed (9, 3 and 5)."""
    await room.ann.hero("Eteus")
    await room.ben.hero()
