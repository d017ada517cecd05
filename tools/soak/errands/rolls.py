"""The judge's rolls: failures that can be burned, a berserker's day, and the log."""

from dataclasses import replace
from random import Random

from bot.cards.calls.calls import BurnForMenu
from bot.cards.journal.log import EntryMenu, RevealMenu
from bot.cards.matches.matches import SideMenu
from tools.soak import inventions
from tools.soak.client import Client
from tools.soak.errands import steps
from tools.soak.errands.steps import confirm, pick, press
from tools.soak.people import JUDGE, PLAYERS, TABLE


async def fail_a_call(client: Client, random: Random) -> None:
    """The judge's hero and a player's roll, and a second player's prays."""
    people = [JUDGE, *PLAYERS[:2]]
    heroes = [inventions.weak_hero(random) for _ in people]
    for person, hero in zip(people, heroes, strict=True):
        await steps.bring_a_hero(client, random, person, TABLE, hero)
    options = {"ability": "wit", "players": ", ".join(hero.name for hero in heroes)}
    call = await client.command(JUDGE, TABLE, "gm call", options)
    await press(client, call, "Pray", by=people[2])
    await press(client, call, "Roll", by=people[1])
    await pick(client, random, await press(client, call, "Burn"), BurnForMenu)
    await press(client, call, "Overreach")


async def fail_in_a_match(client: Client, random: Random) -> None:
    first, second = inventions.weak_hero(random), inventions.weak_hero(random)
    for hero in (first, second):
        await steps.bring_a_hero(client, random, JUDGE, TABLE, hero)
    options = {"form": "insults", "against": first.name, "character": second.name}
    match = await client.command(JUDGE, TABLE, "versus", options)
    await press(client, match, "Roll")
    await pick(client, random, await press(client, match, "Burn"), SideMenu)
    await press(client, match, "Overreach")
    await pick(client, random, await press(client, match, "Concede"), SideMenu)


async def rage_until_night(client: Client, random: Random) -> None:
    """A berserker whom a madness check can affect."""
    hero = replace(inventions.steady_hero(random), berserker=True, madness=2, discord=18)
    await steps.bring_a_hero(client, random, JUDGE, TABLE, hero)
    for name in ("madness", "berserk fury", "berserk night"):
        await confirm(client, await client.command(JUDGE, TABLE, name, {"character": hero.name}))


async def read_the_log(client: Client, random: Random) -> None:
    """With a secret to reveal, and an entry too long for its line."""
    await client.command(JUDGE, TABLE, "roll", {"dice": "d6", "secret": True})
    await client.command(JUDGE, TABLE, "roll", {"dice": "100d1000"})
    await client.command(JUDGE, TABLE, "roll", {"dice": "100d1000"})
    log = await client.command(JUDGE, TABLE, "log")
    await pick(client, random, log, EntryMenu)
    await pick(client, random, log, RevealMenu)
