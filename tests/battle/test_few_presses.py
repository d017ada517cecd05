"""A lone hero who fights and rolls everything out gets through a story in few presses."""

from random import Random
from statistics import mean

from tests.battle.test_fighting_out import fight_it_out
from tests.episodes.table import buttons_of
from tests.person import Seen
from tests.strategies import SeededDice

_NOT_A_WAY_ON = {"More", "GM tools", "Details", "Whole round", "Burn"}


async def presses_through_the_runner(room, player, draw):
    """Play from Play alone to the ending, with choices at random."""
    await player.click(await player("episode start", name="The runner"), "Play alone")
    for presses in range(1, 100):
        cards = reversed(room.public_cards())
        card = next(each for each in cards if set(buttons_of(each)) - _NOT_A_WAY_ON)
        buttons = buttons_of(card)
        if "Play now" in buttons:
            return presses
        if "Attack" in buttons:
            await fight_it_out(player, Shown(card))
            continue
        ways = [label for label in buttons if label not in _NOT_A_WAY_ON]
        label = "Roll it out" if "Roll it out" in ways else draw.choice(ways)
        await player.click((card, {"custom_id": buttons[label]}), label)
    raise AssertionError("The runner did not end")


class Shown(Seen):
    """A card in the channel, to pick from as if it were an answer."""

    def __init__(self, message):
        self.shown = message

    @property
    def messages(self):
        return [self.shown]


async def test_the_runner_takes_20_presses_or_fewer_on_average(room):
    presses = []
    for seed in range(10):
        room.spare_dice, player = SeededDice(seed), room.person()
        await player.hero(["Eteus", "Private Ed"][seed % 2], name=f"Runner {'abcdefghij'[seed]}")
        presses.append(await presses_through_the_runner(room, player, Random(seed)))
    assert mean(presses) <= 20
