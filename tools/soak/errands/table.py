"""The manager's errands: campaigns, imports and erasure, and a hero's doom and silence."""

from dataclasses import replace
from random import Random

from bot.cards.heroes.menus import GrowthMenu
from tools.loopback.payloads import Json, Member, Role
from tools.soak import inventions
from tools.soak.client import Client
from tools.soak.errands import steps
from tools.soak.errands.steps import confirm, pick, press
from tools.soak.people import (
    GM_ROLE,
    MANAGER,
    NEW_HOME,
    RIVAL_GM,
    RIVAL_TABLE,
    SIDE_ROOM,
    STAGE,
    TABLE,
    THREAD,
)

_MOST_TRIES = 4
_MOVED, _RIVAL = {"name": "Moved"}, {"name": "Rival"}


async def set_the_tables(client: Client, random: Random) -> None:
    """Two campaigns, one with each way of dealing damage. It also mends what play has upset."""
    for channel_id in (TABLE, SIDE_ROOM, STAGE):
        await client.command(MANAGER, channel_id, "campaign unlink")
    for command in ("campaign start", "campaign link"):
        await confirm(client, await client.command(MANAGER, RIVAL_TABLE, command, _RIVAL))
    gms: dict[int, Json] = {
        TABLE: {"gm_role": Role(GM_ROLE)},
        RIVAL_TABLE: {"gm": Member(RIVAL_GM.id)},
    }
    for channel_id, damage in zip(gms, random.sample(["reckoned", "named"], 2), strict=True):
        settings = {"damage": damage, "sheet_edits": "players", "turn_time": "2m"}
        await client.command(MANAGER, channel_id, "table settings", settings | gms[channel_id])


async def restore_the_gms(client: Client) -> None:
    """Once their role has been cleared, the GMs who run errands are refused everything."""
    await client.command(MANAGER, TABLE, "table settings", {"gm_role": Role(GM_ROLE)})


async def move_a_game(client: Client, random: Random) -> None:
    """Into a new campaign, in the place of the last one that was moved."""
    name, data = inventions.first_version_table(random)
    if random.random() < 0.7:
        gm, source = random.choice([(MANAGER, TABLE), (MANAGER, NEW_HOME), (RIVAL_GM, RIVAL_TABLE)])
        data = (await client.command(gm, source, "table export")).exchange.file or data
    await _insist(client, NEW_HOME, "campaign delete", _MOVED)
    await client.command(MANAGER, NEW_HOME, "campaign unlink")
    await steps.clear_the_channel(client, MANAGER, NEW_HOME)
    await _insist(client, NEW_HOME, "campaign start", _MOVED)
    file = {"file": client.discord.upload(name, data)}
    await confirm(client, await client.command(MANAGER, NEW_HOME, "table import", file))
    await client.command(MANAGER, NEW_HOME, "table settings", {"gm_role": Role(GM_ROLE)})
    await press(client, await client.command(MANAGER, NEW_HOME, "party", {"fallen": True}), "Next")
    await press(client, await client.command(MANAGER, NEW_HOME, "gm night"), "Next")


async def _insist(client: Client, channel_id: int, command: str, options: Json) -> None:
    """Its question goes stale if anyone plays in that campaign before it is confirmed."""
    for _ in range(_MOST_TRIES):
        question = await client.command(MANAGER, channel_id, command, options)
        answer = await confirm(client, question)
        if answer is question or not any("has changed" in str(m) for m in answer.exchange.messages):
            return


async def lend_a_channel(client: Client, _random: Random) -> None:
    """To the rival campaign, and back."""
    await steps.clear_the_channel(client, MANAGER, SIDE_ROOM)
    await _insist(client, SIDE_ROOM, "campaign link", _RIVAL)
    await client.command(MANAGER, SIDE_ROOM, "campaign unlink")


async def name_and_unset_a_gm(client: Client, _random: Random) -> None:
    await client.command(MANAGER, TABLE, "table settings", {"gm": Member(RIVAL_GM.id)})
    await press(client, await client.command(MANAGER, TABLE, "table settings"), "Unset gm")


async def think_of_erasing(client: Client, _random: Random) -> None:
    """As far as the question for the whole server, and no further."""
    await press(client, await client.command(MANAGER, TABLE, "privacy erase"), "Erase the whole")


async def go_to_the_brink(client: Client, random: Random) -> None:
    """A hero whom almost anything can doom, in a battle. Each question is asked, and confirmed."""
    hero = replace(
        inventions.hero(random), madness=6, discord=18, strength=4, growth=1, berserker=False
    )
    foe = inventions.name(random)
    gm, channel_id = MANAGER, random.choice([TABLE, THREAD, SIDE_ROOM])
    await steps.end_any_episode(client, gm, channel_id)
    await client.command(gm, channel_id, "battle start")
    await client.command(gm, channel_id, "gm foe", {"name": foe, "body": 9})
    await steps.bring_a_hero(client, random, gm, channel_id, hero)
    await client.command(gm, channel_id, "battle add", {"character": hero.name})
    own = {"character": hero.name}
    name, options = random.choice(
        [
            ("battle contest", {"leader": hero.name, "foe": foe}),
            ("attack", {"target": foe, **own}),
            ("sheet", own),
        ]
    )
    asked = await client.command(gm, channel_id, name, options)
    await confirm(client, await pick(client, random, asked, GrowthMenu, "strength"))


async def fall_silent(client: Client, random: Random) -> None:
    """One of two heroes moves in a call and in a round, which leaves the rest to the deadlines."""
    gm, channel_id = MANAGER, random.choice([TABLE, THREAD, NEW_HOME])
    first, second = inventions.steady_hero(random), inventions.steady_hero(random)
    foe = inventions.name(random)
    await client.command(gm, channel_id, "table settings", {"turn_time": "2m"})
    for hero in (first, second):
        await steps.bring_a_hero(client, random, gm, channel_id, hero)
    both = {"players": f"{first.name}, {second.name}"}
    call = await client.command(gm, channel_id, "gm call", {"ability": "wit", **both})
    await press(client, call, "Roll")
    await client.command(gm, channel_id, "battle start", both)
    await client.command(gm, channel_id, "gm foe", {"name": foe, "body": 30})
    await client.command(gm, channel_id, "attack", {"character": first.name, "target": foe})
