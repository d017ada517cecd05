"""Each recipe of the manual, added and played as it is printed."""

import re

import pytest

from bot.formats.episode_file.reader import check_file
from rules.character import Item
from tests.episodes.table import begin, game, latest, offered, press, scene, take
from tests.person import plain, raw_text
from tools.manual import DOCS

PAGE = (DOCS / "episode-recipes.md").read_text("utf-8")
RECIPES = dict(re.findall(r"^## ([^\n]+)\n[^#]*?```toml\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE))

pytestmark = pytest.mark.usefixtures("heroes")


def test_each_recipe_is_played_below_and_has_no_warning():
    assert list(RECIPES) == ["A shop", "A hub", "A locked door", "A random table", "A journey"]
    assert [check_file(text.encode()).warnings for text in RECIPES.values()] == [()] * 5


async def test_a_shop(room):
    await begin(room, RECIPES["A shop"], room.ann)
    for offer in ("Buy his father's sword", "Buy a rope"):
        await take(room.ann, offer)
    await room.refused(take(room.ann, "Buy a rope"), "Drachmas")
    await take(room.ann, "Sell a rope")
    await press(room.ann, "Go on")
    hero = await room.stored("Eteus")
    assert (hero.weapon.name, hero.items) == ("Old sword", (Item("Drachmas", 1),))
    assert (await game(room)).ending == "mixed"


async def test_a_hub(room):
    await begin(room, RECIPES["A hub"], room.ann)
    for place in ("Ask at the shrine", "Ask at the forge"):
        assert "Accuse the priest" not in offered(room)
        await press(room.ann, place)
        await press(room.ann, "Go on")
        assert place not in offered(room)
        assert "The square again" in latest(room)
    await press(room.ann, "Accuse the priest")
    assert (await game(room)).ending == "victory"


async def test_a_locked_door(room):
    await begin(room, RECIPES["A locked door"], room.ann, room.ben)
    assert offered(room)[:2] == ["Search the ditch", "Force it"]
    for player in (room.ann, room.ben):
        await press(player, "Search the ditch")
    await press(room.ann, "Go on")
    packs = [(await room.stored(name)).items for name in ("Eteus", "Private Ed")]
    assert packs == [(), (Item("Bronze key"),)]
    for player in (room.ann, room.ben):
        await press(player, "Private Ed has the key")
    assert (await game(room)).ending == "victory"
    assert any("Private Ed goes in first" in plain(raw_text(card)) for card in room.public_cards())


@pytest.mark.parametrize(
    ("dice", "ending", "wounds", "items"),
    [
        ([2, 3], "defeat", 3, ()),
        ([3, 3, 4, 5], "victory", 0, (Item("Drachmas", 9),)),
        ([3, 4], "mixed", 0, ()),
    ],
)
async def test_a_random_table(room, dice, ending, wounds, items):
    await begin(room, RECIPES["A random table"], room.ann)
    await press(room.ann, "Go on", dice)
    hero = await room.stored("Eteus")
    assert ((await game(room)).ending, hero.wounds, hero.items) == (ending, wounds, items)


async def test_a_journey(room):
    await begin(room, RECIPES["A journey"], room.ann)
    await take(room.ann, "Forage", dice=[2])
    met = []
    for dice in ([2], [], [], [], [], []):
        await press(room.ann, "Go on", dice)
        met.append(await scene(room))
    assert met == ["A ford", "Camp", "A wayside shrine", "Camp", "Camp", "The sea"]
    assert (await game(room)).story.counters == (4, 0)


async def test_a_journey_with_no_foraging(room):
    await begin(room, RECIPES["A journey"], room.ann)
    for dice in ([1], [], []):
        await press(room.ann, "Go on", dice)
    assert await scene(room) == "Hunger"
