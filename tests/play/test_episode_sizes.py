"""An episode's cards with the most and the longest that a file allows.

The quick table holds each card to Discord's limits.
"""

import json

import pytest

from bot.cards.core.card import Menu
from bot.cards.episodes import controls as ids
from bot.cards.episodes.gm_tools import FlagsButton
from bot.cards.episodes.play_now import play_now_card
from bot.formats.episode_file.keys import MOST_CHOICES, MOST_KINDS_IN_A_PRICE, MOST_OFFERS
from bot.play.episodes import play_now
from bot.store.shared_cards import SharedCard
from rules.character import Character, Item
from rules.gear import MOST_OF_A_KIND
from tests.play.quick_table import GM, controls_of
from tests.strategies import SeededDice

PLAYERS = (1, 2, 3)
COUNTERS = [f"c{place}" for place in range(25)]


def longest(number, limit):
    """Escaping doubles each of these marks."""
    return f"n{number:02}".ljust(limit, "|")


GOODS = [longest(place, 40) for place in range(MOST_KINDS_IN_A_PRICE)]


def table_of(keys, value):
    return "{ " + ", ".join(f"{json.dumps(key)} = {value}" for key in keys) + " }"


def largest_file(choices):
    text, title = "{hero}" * 250, "{hero}" * 8
    cost, gain = table_of(GOODS[:5], 100_000), table_of(GOODS[5:], 100_000)
    effects = f"{{ count = {table_of(COUNTERS, 100_000)}, items = {gain}, wounds = 1 }}"
    lines = [f'title = "{longest(0, 50)}"', 'start = "stall"']
    for place, key in enumerate(COUNTERS):
        lines.append(f'counters.{key}.name = "{longest(place, 50)}"')
    lines += ["[scenes.stall]", f'title = "{title}"', f'chapter = "{longest(0, 50)}"']
    lines += [f'text = "{text}"', f'gm = "{text}"', f"effects = {effects}"]
    for place in range(MOST_OFFERS):
        lines += ["[[scenes.stall.offers]]", f'label = "{longest(place, 80)}"', f'text = "{text}"']
        lines += [f"cost = {cost}", f"effects = {effects}"]
    for place in range(choices):
        lines += ["[[scenes.stall.choices]]", f'label = "{place:02}{"{hero}" * 13}"', 'to = "won"']
        if place:
            lines.append(f"cost = {table_of(GOODS, 100_000)}")
    lines += ["[scenes.won]", f'title = "{title}"', f'text = "{text}"', 'end = "victory"']
    return "\n".join(lines)


@pytest.mark.parametrize("choices", [5, MOST_CHOICES])
async def test_the_largest_scene_fits_from_its_lobby_to_its_ending(quick_table, choices):
    table = quick_table(SeededDice(1))
    await table.add_file(largest_file(choices))
    for player in PLAYERS:
        items = tuple(Item(name, MOST_OF_A_KIND // 2) for name in GOODS)
        await table.add_hero(player, Character(name=longest(player, 50), items=items))
    number = await table.begin(longest(0, 50), PLAYERS)

    for player in PLAYERS:
        await table.use(player, number, ids.OfferMenu, player)
        assert table.refusal is None
    assert "Yet to vote" in table.live[SharedCard("episode", number)].lines[-1]
    more = await table.use(GM, number, ids.MoreButton)
    tools = await table.press(GM, *controls_of(more, ids.SceneToolsButton))
    assert await table.press(GM, *controls_of(tools, FlagsButton))

    for player in PLAYERS:
        choice = [
            *table.controls(number, ids.ChoiceButton),
            *table.controls(number, ids.ChoiceMenu),
        ]
        await table.press(player, choice[0], 0 if isinstance(choice[0], Menu) else None)
    assert (await table.scene(number)).game.ending == "victory"
    assert await table.play(PLAYERS[0], play_now.look(), play_now_card)
