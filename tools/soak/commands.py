"""Typing any command of the tree that the bot has synced, with options that Discord would allow."""

from random import Random
from typing import Any

from tools.loopback.payloads import Channel, Json, Member, Role
from tools.soak import inventions
from tools.soak.client import Client
from tools.soak.moves import Move
from tools.soak.people import EVERYONE, GM_ROLE, NEW_HOME, RIVAL_TABLE, SIDE_ROOM, TABLE, Person

TEXT, NUMBER, SWITCH, MEMBER, CHANNEL, ROLE, FILE = 3, 4, 5, 6, 7, 8, 11
_FILES = {
    "episode add": inventions.episode_file,
    "hero import": inventions.hero_file,
    "hero portrait": inventions.portrait,
    "table import": inventions.first_version_table,
}


async def type_command(
    client: Client, random: Random, person: Person, channel_id: int, name: str
) -> Move:
    given: Json = {}
    for option in client.commands[name]:
        if not (option.get("required") or random.random() < 0.3):
            continue
        offered = [choice["value"] for choice in option.get("choices", ())]
        if option.get("autocomplete") and random.random() < 0.95:
            typing = given | {option["name"]: random.choice(["", "", random.choice("aekor")])}
            offered = await client.suggestions(person, channel_id, name, typing, option["name"])
        given[option["name"]] = (
            random.choice(offered) if offered else _invent(client, random, name, option)
        )
    return await client.command(person, channel_id, name, given)


def _invent(client: Client, random: Random, command: str, option: Json) -> Any:
    kind = option["type"]
    if kind == TEXT:
        return inventions.text_for(random, option["name"], option.get("max_length") or 6000)
    if kind == NUMBER:
        return _number(client, random, option)
    if kind == SWITCH:
        return random.random() < 0.5
    if kind == MEMBER:
        return Member(random.choice(EVERYONE).id)
    if kind == CHANNEL:
        return Channel(random.choice([TABLE, SIDE_ROOM, RIVAL_TABLE, NEW_HOME]))
    if kind == ROLE:
        return Role(GM_ROLE)
    if kind == FILE:
        any_file = random.choice(list(_FILES.values()))
        invent = _FILES.get(command, any_file) if random.random() < 0.9 else any_file
        return client.discord.upload(*invent(random))
    raise ValueError(f"/{command} has an option of type {kind}: teach the soak that type")


def _number(client: Client, random: Random, option: Json) -> int:
    least, most = option.get("min_value", 1 - 2**53), option.get("max_value", 2**53 - 1)
    if random.random() < 0.05:
        return int(random.choice([least, most]))
    lately = [number for move in client.moves[-10:] for number in move.numbers_shown]
    if option["name"] == "entry" and lately:
        return random.choice(lately)
    return int(min(most, max(least, random.choice([-2, 0, 1, 1, 2, 3, 4, 6, 9, 18]))))
