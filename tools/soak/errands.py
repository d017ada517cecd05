"""Runs of moves that chance would seldom put in the right order."""

from dataclasses import replace
from random import Random

from bot.cards.battle.controls import TacticMenu
from bot.cards.core.control_id import ControlId
from bot.cards.episodes.files import AccessMenu
from bot.cards.episodes.gm_tools import JumpMenu
from bot.cards.heroes.menus import GrowthMenu
from bot.cards.journal.log import RevealMenu
from bot.formats.hero_file import write_hero_file
from tools.loopback.payloads import Json, Member, Role
from tools.soak import controls, inventions
from tools.soak.client import Client
from tools.soak.moves import Move, prefix_of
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

# The most commands that an errand takes.
LONGEST = 16
_MOVED = {"name": "Moved"}


async def set_the_tables(client: Client, random: Random) -> None:
    """Two campaigns, one with each way of dealing damage. It also mends what play has upset."""
    await client.command(MANAGER, TABLE, "campaign unlink")
    await client.command(MANAGER, SIDE_ROOM, "campaign unlink")
    for command in ("campaign start", "campaign link"):
        await _confirm(
            client, await client.command(MANAGER, RIVAL_TABLE, command, {"name": "Rival"})
        )
    gms: dict[int, Json] = {
        TABLE: {"gm_role": Role(GM_ROLE)},
        RIVAL_TABLE: {"gm": Member(RIVAL_GM.id)},
    }
    for channel_id, damage in zip(gms, random.sample(["reckoned", "named"], 2), strict=True):
        settings = {"damage": damage, "sheet_edits": "players", "turn_time": "2m"}
        await client.command(MANAGER, channel_id, "table settings", settings | gms[channel_id])


async def move_a_game(client: Client, random: Random) -> None:
    """Into a new campaign, in the place of the last one that was moved."""
    name, data = inventions.first_version_table(random)
    if random.random() < 0.7:
        gm, source = random.choice([(MANAGER, TABLE), (MANAGER, NEW_HOME), (RIVAL_GM, RIVAL_TABLE)])
        data = (await client.command(gm, source, "table export")).exchange.file or data
    await _confirm(client, await client.command(MANAGER, NEW_HOME, "campaign delete", _MOVED))
    await client.command(MANAGER, NEW_HOME, "campaign unlink")
    await _stop_any_episode(client, NEW_HOME)
    if not (await client.command(MANAGER, NEW_HOME, "battle status")).is_refused:
        await _confirm(client, await client.command(MANAGER, NEW_HOME, "battle end"))
    await _confirm(client, await client.command(MANAGER, NEW_HOME, "campaign start", _MOVED))
    await client.command(MANAGER, NEW_HOME, "table settings", {"gm_role": Role(GM_ROLE)})
    file = {"file": client.discord.upload(name, data)}
    await _confirm(client, await client.command(MANAGER, NEW_HOME, "table import", file))
    await _press(client, await client.command(MANAGER, NEW_HOME, "gm night"), "Next")


async def think_of_erasing(client: Client, _random: Random) -> None:
    """As far as the question for the whole server, and no further."""
    await _press(client, await client.command(MANAGER, TABLE, "privacy erase"), "Erase the whole")


async def go_to_the_brink(client: Client, random: Random) -> None:
    """A hero whom almost anything can doom, in a battle. Each question is asked, and confirmed."""
    hero = replace(
        inventions.hero(random), madness=6, discord=18, strength=4, growth=1, berserker=False
    )
    foe = inventions.name(random)
    gm, channel_id = MANAGER, random.choice([TABLE, THREAD, SIDE_ROOM])
    file = client.discord.upload("hero.json", write_hero_file(hero))
    await _stop_any_episode(client, channel_id)
    await client.command(gm, channel_id, "battle start")
    await client.command(gm, channel_id, "gm foe", {"name": foe, "body": 9})
    await client.command(gm, channel_id, "hero import", {"file": file})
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
    for card in asked.cards:
        for menu in card.controls:
            if prefix_of(menu) == GrowthMenu.prefix:
                asked = await client.click(gm, card, menu, ["strength"])
    await _confirm(client, asked)


async def fall_silent(client: Client, random: Random) -> None:
    """One of two heroes moves in a call and in a round, which leaves the rest to the deadlines."""
    gm, channel_id = MANAGER, random.choice([TABLE, THREAD, NEW_HOME])
    first, second, foe = (inventions.name(random) for _ in range(3))
    await client.command(gm, channel_id, "table settings", {"turn_time": "2m"})
    for name in (first, second):
        await client.command(gm, channel_id, "hero pregen", {"template": "Eteus", "name": name})
    both = {"players": f"{first}, {second}"}
    call = await client.command(gm, channel_id, "gm call", {"ability": "wit", **both})
    await _press(client, call, "Roll")
    await client.command(gm, channel_id, "battle start", both)
    await client.command(gm, channel_id, "gm foe", {"name": foe, "body": 30})
    await client.command(gm, channel_id, "attack", {"character": first, "target": foe})


async def lead_two_heroes(client: Client, random: Random) -> None:
    """A move is handed from one to the other, and the battle ends with one at Death's Door."""
    gm, channel_id = MANAGER, random.choice([TABLE, THREAD, SIDE_ROOM])
    await _stop_any_episode(client, channel_id)
    first, second = inventions.name(random), inventions.name(random)
    await client.command(gm, channel_id, "battle start")
    for name in (first, second):
        await client.command(gm, channel_id, "hero pregen", {"template": "Eteus", "name": name})
        await client.command(gm, channel_id, "battle add", {"character": name})
    for card in (await client.command(gm, channel_id, "battle status")).cards:
        for menu in card.controls:
            if prefix_of(menu) == TacticMenu.prefix:
                await _press(client, await client.click(gm, card, menu, ["shield"]), "For ")
    await client.command(gm, channel_id, "damage", {"amount": 13, "target": first})
    for ended in await _confirm(client, await client.command(gm, channel_id, "battle end")):
        await _press(client, ended, "Death's Door")


async def visit_a_scene(client: Client, random: Random) -> None:
    """A hero who can burn is taken to any scene of a GM's own episode, and plays it."""
    gm, hero = MANAGER, replace(inventions.hero(random), madness=0, saved=9, stamina=1)
    story = client.discord.upload(*inventions.episode_file(random))
    added = await client.command(gm, STAGE, "episode add", {"file": story})
    for move in await _press(client, added, "Open to players"):
        await _pick(client, random, move, AccessMenu)
    helped = await client.command(gm, STAGE, "help")
    await _press_in_turn(client, [helped], "Play now", "Open to players")
    sheet = client.discord.upload("hero.json", write_hero_file(hero))
    await client.command(gm, STAGE, "hero import", {"file": sheet})
    await _stop_any_episode(client, STAGE)
    if not (await client.command(gm, STAGE, "battle status")).is_refused:
        await _confirm(client, await client.command(gm, STAGE, "battle end"))
    moves = [await client.command(gm, STAGE, "episode start", {"name": "The toll"})]
    moves = await _press_in_turn(client, moves, "Play alone", "GM tools")
    moves = [each for move in moves for each in await _pick(client, random, move, JumpMenu)]
    for move in moves:
        await _press(client, move, "Take the rite")
        await _press(client, move, "Recap")
    await _press_in_turn(client, moves, "Roll", "Burn")


async def reveal_from_the_log(client: Client, random: Random) -> None:
    await client.command(MANAGER, TABLE, "roll", {"dice": "d6", "secret": True})
    await _pick(client, random, await client.command(MANAGER, TABLE, "log"), RevealMenu)


async def _stop_any_episode(client: Client, channel_id: int) -> None:
    """From another channel the command would ask first, and nobody confirms."""
    await client.command(MANAGER, channel_id, "episode stop")


async def _pick(client: Client, random: Random, move: Move, menu: type[ControlId]) -> list[Move]:
    return [
        await controls.use(client, random, move.person, card, control)
        for card in move.cards
        for control in card.controls
        if prefix_of(control) == menu.prefix
    ]


async def _press_in_turn(client: Client, moves: list[Move], *labels: str) -> list[Move]:
    for label in labels:
        moves = [each for move in moves[:1] for each in await _press(client, move, label)]
    return moves


async def _confirm(client: Client, question: Move) -> list[Move]:
    return await _press(client, question, "Confirm")


async def _press(client: Client, move: Move, label: str) -> list[Move]:
    return [
        await client.click(move.person, card, control)
        for card in move.cards
        for control in card.controls
        if control.get("label", "").startswith(label)
    ]
