"""A GM's evening by buttons: the screen's forms, a fight that is fought out, and its loot."""

from dataclasses import replace
from random import Random

from bot.cards.battle.controls import TacticMenu
from rules import READY_MADE
from tools.soak import inventions, steps
from tools.soak.client import Client
from tools.soak.moves import Move
from tools.soak.people import HOST, SIDE_ROOM, TABLE, THREAD
from tools.soak.steps import confirm, fill_in, pick, press


async def use_the_screen(client: Client, random: Random) -> None:
    channel_id = random.choice([TABLE, THREAD])
    await steps.end_any_battle(client, HOST, channel_id)
    await steps.end_any_episode(client, HOST, channel_id)
    screen = await client.command(HOST, channel_id, "gm screen")
    for job in random.sample(["Call", "Battle", "Note", "Award"], 3):
        await fill_in(client, random, await press(client, screen, job))


async def fight_it_out(client: Client, random: Random) -> None:
    """Against a foe who outlasts it, so that there is a foes' turn to undo."""
    await client.command(HOST, TABLE, "table settings", {"damage": "reckoned"})
    board = await _a_fight(client, random, body=30)
    await pick(client, random, board, TacticMenu, "fight_out")
    board = await client.command(HOST, board.channel_id, "battle status")
    await press(client, board, "GM tools", "Undo the foes", "Confirm")


async def share_the_loot(client: Client, random: Random) -> None:
    channel_id = (await _a_fight(client, random, body=3)).channel_id
    typing = {"target": ""}
    for foe in (await client.suggestions(HOST, channel_id, "attack", typing, "target"))[:1]:
        await client.command(HOST, channel_id, "damage", {"amount": 9, "target": foe})
    end = await confirm(client, await client.command(HOST, channel_id, "battle end"))
    await fill_in(client, random, await press(client, end, "Loot"))
    await press(client, end, "Make camp", "Confirm")


async def _a_fight(client: Client, random: Random, body: int) -> Move:
    """A new hero against one armed foe. Returns the move that showed the board."""
    channel_id = random.choice([TABLE, THREAD, SIDE_ROOM])
    hero = replace(READY_MADE["Eteus"], name=inventions.name(random))
    await steps.end_any_battle(client, HOST, channel_id)
    await steps.end_any_episode(client, HOST, channel_id)
    await steps.bring_a_hero(client, random, HOST, channel_id, hero)
    await client.command(HOST, channel_id, "battle start", {"players": hero.name})
    foe = {"name": inventions.name(random), "body": body, "weapon": 1}
    await client.command(HOST, channel_id, "gm foe", foe)
    return await client.command(HOST, channel_id, "battle status")


async def read_the_recaps(client: Client, random: Random) -> None:
    """With two sessions, there is an earlier one to turn to."""
    for _ in range(2):
        await client.command(HOST, TABLE, "session start")
        await client.command(HOST, TABLE, "gm note", {"text": inventions.words(random, 100)})
        await client.command(HOST, TABLE, "session end")
    await press(client, await client.command(HOST, TABLE, "recap"), "Earlier", "Share")
