"""The guide and the troupe play episodes on the stage, where anyone else may meddle."""

import asyncio
import tomllib
from dataclasses import replace
from pathlib import Path
from random import Random

from bot.cards.battle.controls import TacticMenu
from bot.cards.episodes.controls import OfferMenu
from bot.cards.episodes.files import AccessMenu
from bot.cards.episodes.gm_tools import ChooseForThemMenu, CounterMenu, FlagsMenu, JumpMenu
from bot.cards.episodes.party import TakeSkillMenu
from bot.cards.episodes.play_now import OwnEpisodeMenu, TakeUpMenu
from tools.loopback.channels import Message
from tools.loopback.payloads import Json
from tools.soak import controls, inventions
from tools.soak.client import Client
from tools.soak.errands import steps
from tools.soak.errands.steps import confirm, pick, press
from tools.soak.moves import Move, prefix_of
from tools.soak.people import GUIDE, STAGE, TROUPE, Person

_PRESSES_IN_A_ROW = 8
# The places of a choice and of an offer, in the first scene of pit.toml.
_TO_THE_LADDER, _STARE_INTO_IT = "1", "0"
# In seconds.
_PAST_A_DEADLINE = 3
# Weights, where the rest have 1, so that the story moves on more often than not.
_EAGERNESS = {
    **dict.fromkeys(["scene.face", "scene.burn", "scene.roll", "board.attack"], 6),
    **dict.fromkeys(["scene.vote", "scene.choices", "scene.offers", "scene.next"], 3),
    **dict.fromkeys(["episode.join", "episode.begin", "battle.act"], 3),
    **dict.fromkeys(["episode.aside", "episode.leave", "episode.more", "growth"], 0.3),
    **dict.fromkeys(["tools", "go_on", "board.story"], 0.3),
}


async def play_an_episode(client: Client, random: Random) -> None:
    """Whatever the stage needs next: a game, its party, the end of a GM's battle, or some play."""
    status = await client.command(GUIDE, STAGE, "episode status")
    if status.is_refused:
        await steps.end_any_battle(client, GUIDE, STAGE)
        status = await _open_a_lobby(client, random)
    labels = [control.get("label") for _, control in steps.controls_of(status.cards)]
    if "Begin" in labels:
        await _gather(client, random, status)
    elif labels == ["More"] and random.random() < 0.8:
        await confirm(client, await client.command(GUIDE, STAGE, "battle end"))
    elif random.random() < 0.6:
        meddling = random.choice([_jump, _jump, _choose_for_them, _edit, _start_a_battle, _stop])
        await meddling(client, random, status)
    await _play_on(client, random)


async def _open_a_lobby(client: Client, random: Random) -> Move:
    """For a game that was put aside, a file that is added now, or any that is on offer."""
    way = random.choice(["take up", "take up", "add", "add", "add", "own", "typed"])
    if way in ("take up", "own"):
        play_now = await press(client, await client.command(GUIDE, STAGE, "help"), "Play now")
        menu = TakeUpMenu if way == "take up" else OwnEpisodeMenu
        lobby = await pick(client, random, play_now, menu)
        if lobby is not play_now:
            return lobby
    if way == "typed":
        titles = await client.suggestions(GUIDE, STAGE, "episode start", {"name": ""}, "name")
        title = random.choice(titles or ["The runner"])
    else:
        title = await _add_a_file(client, random, random.choice(inventions.EPISODES))
    options = {"name": title, "guided": random.random() < 0.2}
    return await client.command(GUIDE, STAGE, "episode start", options)


async def _add_a_file(client: Client, random: Random, path: Path) -> str:
    """Returns its title."""
    file = {"file": client.discord.upload(path.name, path.read_bytes())}
    added = await client.command(GUIDE, STAGE, "episode add", file)
    if random.random() < 0.5:
        await pick(client, random, await press(client, added, "Open to players"), AccessMenu)
    return str(tomllib.loads(path.read_text("utf-8"))["title"])


async def _gather(client: Client, random: Random, lobby: Move) -> None:
    """Some come with a new hero, who may lack a weapon and a skill."""
    for player in TROUPE[: random.randint(1, len(TROUPE))]:
        if random.random() < 0.5:
            hero = inventions.hero(random)
            if random.random() < 0.5:
                hero = replace(hero, weapons=(), skills=())
            await steps.bring_a_hero(client, random, player, STAGE, hero)
        joined = await press(client, lobby, "Join", by=player)
        joined = await press(client, joined, "Eteus")
        await press(client, await pick(client, random, joined, TakeSkillMenu), "Spear")
    await confirm(client, await press(client, lobby, "Begin", by=GUIDE))


async def _jump(client: Client, random: Random, scene: Move) -> None:
    await pick(client, random, await press(client, scene, "More", "GM tools"), JumpMenu)


async def _choose_for_them(client: Client, random: Random, scene: Move) -> None:
    await pick(client, random, await press(client, scene, "More", "GM tools"), ChooseForThemMenu)


async def _edit(client: Client, random: Random, scene: Move) -> None:
    state = await press(client, scene, "More", "GM tools", "Flags and counters")
    await pick(client, random, state, FlagsMenu)
    await steps.fill_in(client, random, await pick(client, random, state, CounterMenu))


async def _start_a_battle(client: Client, random: Random, _scene: Move) -> None:
    """The GM's own, for which the story waits."""
    party = {"players": " ".join(f"<@{player.id}>" for player in TROUPE)}
    if not (await client.command(GUIDE, STAGE, "battle start", party)).is_refused:
        await client.command(GUIDE, STAGE, "gm foe", {"name": inventions.name(random), "body": 12})


async def _stop(client: Client, random: Random, _scene: Move) -> None:
    asked = await client.command(random.choice([GUIDE, TROUPE[0]]), STAGE, "episode stop")
    await press(client, asked, random.choice(["Put it aside", "Put it aside", "End it"]))


async def _play_on(client: Client, random: Random) -> None:
    """Press on the latest card, and on any private one that comes of it, until the game ends."""
    people = [*TROUPE, GUIDE]
    for _ in range(_PRESSES_IN_A_ROW):
        card = _latest_card(client)
        if card is None:
            return
        # Those whom the card awaits try first, and then whoever was last let play.
        mentions = card.body.get("content") or ""
        people.sort(key=lambda person: str(person.id) not in mentions)
        _, control = _any_control(random, [card])
        for person in people:
            move = await _use(client, random, person, card, control)
            if not move.is_refused:
                people.sort(key=lambda each: each != move.person)
                break
        await _follow_up(client, random, move)
        if "Play now" in card.text:
            return


async def _follow_up(client: Client, random: Random, move: Move) -> None:
    private = [card for card in move.cards if card.private]
    if private and await confirm(client, move) is move:
        card, control = _any_control(random, private)
        await confirm(client, await _use(client, random, move.person, card, control))


def _latest_card(client: Client) -> Message | None:
    """Of those that all on the stage can see, the bot's own posts included."""
    for message in reversed(client.discord.messages.values()):
        if message.channel_id == STAGE and not message.private and message.controls:
            return message
    return None


def _any_control(random: Random, cards: list[Message]) -> tuple[Message, Json]:
    offered = list(steps.controls_of(cards))
    weights = [_EAGERNESS.get(prefix_of(control), 1) for _, control in offered]
    return random.choices(offered, weights)[0]


async def _use(
    client: Client, random: Random, person: Person, card: Message, control: Json
) -> Move:
    """Under Something else…, mostly the first, which is Fight it out wherever that is allowed."""
    if prefix_of(control) == TacticMenu.prefix and random.random() < 0.7:
        return await client.click(person, card, control, [control["options"][0]["value"]])
    return await controls.use(client, random, person, card, control)


async def guide_a_game(client: Client, random: Random) -> None:
    """The guide edits the story of a hero who fails, and sends them to its check."""
    await steps.clear_the_channel(client, GUIDE, STAGE)
    await steps.bring_a_hero(client, random, GUIDE, STAGE, inventions.weak_hero(random))
    title = await _add_a_file(client, random, inventions.PIT)
    lobby = await client.command(GUIDE, STAGE, "episode start", {"name": title})
    scene = await press(client, lobby, "Play alone")
    await _edit(client, random, scene)
    tools = await press(client, scene, "More", "GM tools")
    ladder = await pick(client, random, tools, ChooseForThemMenu, _TO_THE_LADDER)
    await press(client, ladder, "Roll", "Burn")


async def leave_one_in_peril(client: Client, random: Random) -> None:
    """Of two who are to be doomed, one faces it. The other goes away, or lets the time run out."""
    await steps.clear_the_channel(client, GUIDE, STAGE)
    title = await _add_a_file(client, random, inventions.PIT)
    lobby = await client.command(GUIDE, STAGE, "episode start", {"name": title})
    brave, silent = TROUPE[:2]
    for player in (brave, silent):
        await steps.bring_a_hero(client, random, player, STAGE, inventions.steady_hero(random))
        await press(client, lobby, "Join", by=player)
    scene = await press(client, lobby, "Begin")
    for player in (silent, brave):
        await pick(client, random, scene, OfferMenu, _STARE_INTO_IT, by=player)
    await press(client, scene, "Face it", by=brave)
    if random.random() < 0.3:
        await client.command(silent, STAGE, "hero away")
    await asyncio.sleep(_PAST_A_DEADLINE)


async def change_who_may_start(client: Client, random: Random) -> None:
    await _add_a_file(client, random, random.choice(inventions.EPISODES))
    play_now = await press(client, await client.command(GUIDE, STAGE, "help"), "Play now")
    access = await press(client, play_now, "Open to players")
    if access is play_now:
        access = await press(client, play_now, "Keep for GMs")
    await pick(client, random, access, AccessMenu)


async def test_a_file(client: Client, random: Random) -> None:
    file = {"file": client.discord.upload(*inventions.episode_file(random))}
    await press(client, await client.command(GUIDE, STAGE, "episode add", file), "Test it")
