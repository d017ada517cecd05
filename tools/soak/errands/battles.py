"""The host's battles, each in a channel that is cleared for it. The table's are left to chance."""

from dataclasses import replace
from random import Random

from bot.cards.battle.controls import TacticMenu
from bot.cards.battle.ending import VerdictMenu
from bot.cards.battle.hero_moves import PickMenu, ShieldMenu
from bot.cards.calls.calls import FailureMenu
from rules.character import Character
from tools.loopback.limits import MENU
from tools.soak import controls, inventions
from tools.soak.client import Client
from tools.soak.errands import steps
from tools.soak.errands.steps import confirm, fill_in, pick, press
from tools.soak.moves import Move
from tools.soak.people import HOST, SIDE_ROOM, THREAD

_JOBS = (("Aim foes", "Act for"), ("Foes flee", "Bring in"), ("Act for", "Damage"))


async def _a_fight(
    client: Client,
    random: Random,
    hero: Character,
    *,
    foe: str = "",
    body: int = 30,
    count: int = 1,
    damage: str = "reckoned",
) -> Move:
    """A new hero against armed foes. Returns the move that showed the board."""
    channel_id = random.choice([THREAD, SIDE_ROOM])
    await steps.clear_the_channel(client, HOST, channel_id)
    await client.command(HOST, channel_id, "table settings", {"damage": damage})
    await steps.bring_a_hero(client, random, HOST, channel_id, hero)
    board = await client.command(HOST, channel_id, "battle start", {"players": hero.name})
    foes = {"name": foe or inventions.rare_name(random), "body": body, "weapon": 1, "count": count}
    await client.command(HOST, channel_id, "gm foe", foes)
    return await press(client, board, "Join")


async def fight_it_out(client: Client, random: Random) -> None:
    """Against a foe who outlasts it, so that there is a foes' turn to undo."""
    board = await _a_fight(client, random, inventions.steady_hero(random))
    fought = await pick(client, random, board, TacticMenu, "fight_out")
    await press(client, fought, "Whole round")
    await press(client, fought, "GM tools", "Undo the foes", "Confirm")


async def share_the_loot(client: Client, random: Random) -> None:
    hero, foe = inventions.steady_hero(random), inventions.rare_name(random)
    channel_id = (await _a_fight(client, random, hero, foe=foe, body=3)).channel_id
    await client.command(HOST, channel_id, "damage", {"amount": 9, "target": foe})
    end = await confirm(client, await client.command(HOST, channel_id, "battle end"))
    await fill_in(client, random, await press(client, end, "Loot"))
    await press(client, end, "Make camp", "Confirm")


async def use_gm_tools(client: Client, random: Random) -> None:
    """Two of its jobs, each to the last of its menus."""
    board = await _a_fight(client, random, inventions.steady_hero(random), count=3)
    panel = await press(client, board, "GM tools")
    for job in random.choice(_JOBS):
        move = await fill_in(client, random, await press(client, panel, job))
        for _ in range(2):
            menus = [each for each in steps.controls_of(move.cards) if each[1]["type"] == MENU]
            menus = [(card, menu) for card, menu in menus if card.private]
            if menus:
                move = await controls.use(client, random, HOST, *random.choice(menus))
        await press(client, panel, "Back")
    await press(client, panel, "Next round")


async def try_a_tactic(client: Client, random: Random) -> None:
    hero = inventions.steady_hero(random)
    board = await _a_fight(client, random, hero)
    await client.command(HOST, board.channel_id, "battle invoke", {"mania": "fear"})
    await client.command(HOST, board.channel_id, "battle vision")
    tactic = random.choice(["feat", "feat", "terrify", "flee"])
    choices = await pick(client, random, board, TacticMenu, tactic)
    await pick(client, random, choices, PickMenu)
    label = tactic.capitalize()
    if tactic == "feat":
        label = random.choice(["Describe it", "Describe it", "Try the feat"])
    await fill_in(client, random, await press(client, choices, label))
    await client.command(HOST, board.channel_id, "battle remove", {"character": hero.name})


async def miss_and_burn(client: Client, random: Random) -> None:
    """With more foes than one page of overreach lists."""
    hero, foe = inventions.weak_hero(random), inventions.rare_name(random)
    board = await _a_fight(client, random, hero, foe=foe, body=3, count=26)
    # A second hero keeps the round open.
    second = inventions.steady_hero(random)
    await steps.bring_a_hero(client, random, HOST, board.channel_id, second)
    await press(client, board, "Join")
    attack = {"character": hero.name, "target": f"{foe} 1"}
    await press(client, await client.command(HOST, board.channel_id, "attack", attack), "Burn")
    await press(client, board, "Burn")
    misses = await press(client, board, "GM tools", "Overreach")
    await press(client, await pick(client, random, misses, FailureMenu), "Next")


async def name_the_damage(client: Client, random: Random) -> None:
    hero = replace(inventions.steady_hero(random), strength=6, stamina=6, agility=6)
    board = await _a_fight(client, random, hero, damage="named")
    await press(client, board, "Attack")
    board = await client.command(HOST, board.channel_id, "battle status")
    await fill_in(client, random, await press(client, board, "Damage"))


async def lead_two_heroes(client: Client, random: Random) -> None:
    """A move is handed from one to the other, and the battle ends with one at Death's Door."""
    first, second = inventions.steady_hero(random), inventions.steady_hero(random)
    board = await _a_fight(client, random, first)
    await steps.bring_a_hero(client, random, HOST, board.channel_id, second)
    await press(client, board, "Join")
    shield = await press(client, await pick(client, random, board, TacticMenu, "shield"), "For ")
    await pick(client, random, shield, ShieldMenu)
    await client.command(HOST, board.channel_id, "damage", {"amount": 13, "target": first.name})
    ended = await confirm(client, await client.command(HOST, board.channel_id, "battle end"))
    if random.random() < 0.5:
        await press(client, ended, "Death's Door")
    else:
        await pick(client, random, ended, VerdictMenu)
