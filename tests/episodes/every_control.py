"""The episodes of all_controls.py. Ben has a hero in each, and each is in a channel of its own."""

from pathlib import Path

from tests.episodes.table import TOLL

FAIR = (Path(__file__).parents[1] / "fixtures/fair.toml").read_text("utf-8")


async def add(gm, text):
    added = await gm("episode add", file=("episode.toml", text.encode()))
    if "Open to players" in added.controls:
        await gm.click(added, "Open to players")
    return added


async def a_lobby(room, gm, title, name, **fields):
    """Returns the GM and Ben in a new channel, the lobby, and Ben's card for joining it."""
    channel = room.guild.create_text_channel("episode")
    guide, ben = gm.at(channel), room.ben.at(channel)
    await ben.hero(name=name, **fields)
    lobby = await guide("episode start", name=title)
    return guide, ben, lobby, await ben.click(lobby, "Join")


async def gm_tools(guide, card):
    return await guide.click(await guide.click(card, "More"), "GM tools")


async def the_toll(room, gm, uses):
    uses.keep(await gm("help"), "Play now", "A first fight", "More")
    added = await add(gm, TOLL)
    uses.keep(added, "Test it", "Open to players")
    uses.keep(await gm.click(added, "Open to players"), "Keep for GMs")
    uses.keep(await gm.click(await gm("help"), "Play now"), "This table", "Keep for GMs")
    for title, labels in (
        ("", ["Join", "Begin", "Leave"]),
        ("The bridge", ["Cut the rope", "More"]),
        ("A price", ["Roll it out"]),
        ("No", ["Go on", "Take the rite"]),
        ("Cold water", ["Burn"]),
        ("The long way", ["Recap"]),
    ):
        name = f"Pilgrim {title}".strip()
        guide, ben, card, _ = await a_lobby(room, gm, "The toll", name, saved=1)
        if title:
            tools = await gm_tools(guide, await ben.click(card, "Begin"))
            card = await guide.pick(tools, "Go to a scene", title)
        if title == "The bridge":
            uses.keep(await guide.click(card, "More"), "GM tools")
            uses.keep(
                await gm_tools(guide, card),
                "Go to a scene",
                "Choose for them",
                channel=guide.channel,
            )
        if title == "Cold water":
            await ben.click(card, "Roll", dice=[6])
        uses.keep(card, *labels, channel=guide.channel)
        if title == "No":
            uses.episode_channel = guide.channel


async def the_fair(room, gm, uses):
    await add(gm, FAIR)
    guide, ben, lobby, joined = await a_lobby(room, gm, "The fair", "Shopper", weapons=())
    uses.keep(joined, "Spear", "Take a skill")
    stalls = await ben.click(lobby, "Begin", dice=[4])
    await ben.pick(stalls, "For your hero", "Lift the anvil")
    await ben.pick(stalls, "For your hero", "Pitch a tent", dice=[3])
    uses.keep(stalls, "For your hero", "Choose", "Put it aside", channel=guide.channel)
    uses.keep(await guide("episode stop"), "End it")
    tools = uses.keep(await gm_tools(guide, stalls), "Flags and counters")
    flags = uses.keep(await guide.click(tools, "Flags and counters"), "Flags", "Change a counter")
    await guide.submit(await guide.pick(flags, "Change a counter", "Crowd"), count="8")
    uses.keep_form(await guide.pick(flags, "Change a counter", "Crowd"), count="9")

    # One is spared by a game's being put aside, one faces it, and one has still to.
    for name in ("Sleepwalker", "Listener", "Dreamer"):
        _, ben, lobby, _ = await a_lobby(room, gm, "The fair", name)
        cave = await ben.pick(await ben.click(lobby, "Begin", dice=[1]), "Choose", "North")
        if name == "Sleepwalker":
            await ben.click(await ben.click(cave, "More"), "Put it aside")
            uses.keep(await ben.click(await ben("help"), "Play now"), "Go on with")
        elif name == "Listener":
            await ben.click(await ben.click(cave, "Face it"), "Go on", dice=[3])
    uses.keep(cave, "Face it", channel=ben.channel)

    # The fury stops at 6, since this battle is not deadly.
    _, ben, lobby, _ = await a_lobby(room, gm, "The fair", "Brawler", berserker=True, madness=6)
    await ben.pick(await ben.click(lobby, "Begin", dice=[1]), "Choose", "South")
    await ben.click(await ben("episode stop"), "Put it aside")
