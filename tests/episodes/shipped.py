"""Playing the episodes that come with the bot, by a route that a test chooses."""

import random
from functools import cache

from bot.formats.episode_file.reader import read_episode
from bot.formats.episode_file.shipped import shipped_text
from tests.episodes.table import buttons_of, game, pick, press, scene

# What a player presses when the route does not say, in order of liking.
_USUAL = ("Face it", "Roll it out", "Roll", "Go on")


@cache
def shipped_episode(name):
    return read_episode(shipped_text(name))


class Always:
    """Dice that always show one face, or their highest."""

    def __init__(self, face):
        self.face = face

    def roll(self, sides):
        return min(self.face, sides)


async def play_now(person, title):
    """Open a lobby from /help, as a newcomer does."""
    menu = await person.click(await person("help"), "Play now")
    await person.click(menu, title)


async def set_out(title, *players):
    """These players, who have heroes, join an episode and begin it."""
    await players[0]("episode start", name=title)
    for player in players:
        await press(player, "Join")
    await press(players[0], "Begin")


async def walk(room, players, *route, until=None, seed=0):
    """Play on until the scene with this title, or the end. Returns the number of presses.

    A vote goes to a choice that begins with one of `route`, or else to any. Battles are fought
    out, and matches rolled out. Where one rolls for all, it is the first of `players`.
    """
    draw = random.Random(seed)
    for presses in range(300):
        if (await game(room)).over or await scene(room) == until:
            assert until in (None, await scene(room))
            return presses
        card = next(m for m in reversed(room.public_cards()) if set(buttons_of(m)) - {"Details"})
        player = next((each for each in players if str(each.id) in card.content), players[0])
        buttons = buttons_of(card)
        if "Attack" in buttons:
            await pick(player, "Something else", "Fight it out")
            continue
        choices = [label for label, button in buttons.items() if button.startswith("scene.vote")]
        wanted = [label for label in choices if label.startswith(route)]
        usual = [label for label in _USUAL if label in buttons]
        await press(player, draw.choice(wanted or choices or usual[:1]))
    raise AssertionError(f"it is stuck at: {await scene(room)}")
