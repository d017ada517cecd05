"""A GM's evening by buttons: the screen's forms and menus, and the recap."""

from random import Random

from bot.cards.pace.screen import CloseMenu, NoteMenu
from tools.soak import inventions
from tools.soak.client import Client
from tools.soak.errands import steps
from tools.soak.errands.steps import fill_in, pick, press
from tools.soak.people import JUDGE, NEW_HOME, TABLE


async def use_the_screen(client: Client, random: Random) -> None:
    channel_id = random.choice([TABLE, NEW_HOME])
    await steps.clear_the_channel(client, JUDGE, channel_id)
    screen = await client.command(JUDGE, channel_id, "gm screen")
    for job in random.sample(["Call", "Battle", "Note", "Award"], 3):
        await fill_in(client, random, await press(client, screen, job))
    await pick(client, random, await client.command(JUDGE, channel_id, "gm screen"), CloseMenu)


async def read_the_recaps(client: Client, random: Random) -> None:
    """With two sessions, there is an earlier one to turn to."""
    for _ in range(2):
        await client.command(JUDGE, TABLE, "session start")
        await client.command(JUDGE, TABLE, "gm note", {"text": inventions.words(random, 100)})
        await client.command(JUDGE, TABLE, "session end")
    await press(client, await client.command(JUDGE, TABLE, "recap"), "Earlier", "Share")
    await client.command(JUDGE, TABLE, "gm note", {"text": "The guide lies.", "secret": True})
    await pick(client, random, await client.command(JUDGE, TABLE, "gm screen"), NoteMenu)
