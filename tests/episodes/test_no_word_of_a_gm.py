"""An episode needs no GM, so what is rolled in one must not send its players to one."""

from tests.episodes.table import begin, check, press
from tests.person import plain, raw_text


async def test_a_failed_madness_check_names_no_gm(room):
    await room.ann.hero(madness=1, discord=9)
    await begin(room, check().replace("stamina", "discord"), room.ann)
    await press(room.ann, "Roll", dice=[4, 3])
    cards = "\n".join(plain(raw_text(card)) for card in room.public_cards())
    log = (await room.ann("log")).text
    assert "lashes out" in cards
    assert "calls for Discord" in log
    assert "GM" not in cards.partition("lashes out")[2] + log
