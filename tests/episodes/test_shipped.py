"""The four episodes that come with the bot."""

import re
from collections import Counter

import pytest

from bot.formats.episode_file.reader import check_file, read_episode
from bot.formats.episode_file.shipped import SHIPPED, shipped_text
from rules.dice import SeededDice
from rules.episodes.autoplay import autoplay
from rules.episodes.players import RandomPlayers, rolled_hero
from tests.episodes.table import game, latest, offered, play_to_the_end, press
from tests.story.pages import chronicle_of

EPISODES = {name: read_episode(shipped_text(name)) for name in SHIPPED}
PARTIES = [
    (name, size)
    for name, episode in EPISODES.items()
    for size in sorted({1, 2, episode.heroes[1]})
    if episode.heroes[0] <= size <= episode.heroes[1]
]


@pytest.mark.parametrize(("name", "size"), PARTIES)
async def test_members_who_are_no_gm_play_each_to_its_end_by_buttons(room, name, size):
    room.spare_dice, title = SeededDice(size), EPISODES[name].title
    players = [room.person() for _ in range(size)]
    menu = await players[0].click(await players[0]("help"), "Play now")
    await players[0].click(menu, title)
    for player in players:
        offer = await press(player, "Join")
        await player.click(offer, offer.buttons[players.index(player) % 2])
    await press(players[0], "Begin")
    await play_to_the_end(room, players, seed=size)

    played, dump = await game(room), await room.dump()
    assert played.over
    assert re.search(f"(Victory|Defeat|A mixed ending) · {title}", latest(room))
    assert all(battle["over"] for battle in dump["battles"])
    foes = [row for row in dump["characters"] if "foe" in row["status"]]
    assert {(row["status"], row["owner_id"]) for row in foes} <= {("retired_foe", None)}
    told = (await chronicle_of(players[0])).text
    assert all(list(EPISODES[name].scenes.values())[at].title in told for at in played.story.visits)
    assert title in (await press(players[0], "Recap")).text


@pytest.mark.parametrize(
    ("name", "size"), [(name, size) for name, each in EPISODES.items() for size in {*each.heroes}]
)
def test_each_is_balanced_for_rolled_heroes_who_choose_at_random(name, size):
    episode, dice, plays = (
        check_file(shipped_text(name).encode()).episode,
        SeededDice(1),
        300,
    )
    results = [
        autoplay(episode, [rolled_hero(dice) for _ in range(size)], dice, RandomPlayers(dice))
        for _ in range(plays)
    ]
    won = Counter(each.ending for each in results)["victory"] / plays
    if name == "a-first-fight":
        assert won >= 0.85
        assert not any(each.deaths for each in results)
    else:
        assert 0.25 <= won <= 0.70
        assert set().union(*(each.opened for each in results)) == set(episode.scenes)


async def test_help_leads_with_play_now_and_names_every_command(room, snapshot):
    cards = [await person("help") for person in (room.ann, room.gm)]
    assert [card.buttons[:2] for card in cards] == [
        ["Play now", "Roll a hero"],
        ["Play now", "A first fight"],
    ]
    more = await room.ann.click(cards[0], "More")
    commands = {command.name for command in room.env.bot.tree.get_commands()} - {"help"}
    assert set(re.findall(r"/(\w+)", more.text)) == commands
    assert len(commands) + 1 == 28
    assert [card.text for card in (*cards, more)] == snapshot


async def test_a_first_fight_alone_is_reckoned_and_automatic_whatever_the_table(room, snapshot):
    await room.gm("table settings", damage="named", foes_act="gm")
    await room.gm.click(await room.gm("help"), "A first fight")
    wording = [latest(room)]
    await press(room.ann, "Play alone")
    wording.append(latest(room))
    assert offered(room) == ["Roll", "More"]
    await press(room.ann, "Roll", dice=[6])
    await press(room.ann, "Attack", dice=[13, 2])
    assert await room.wounds("Eteus", "Raider") == [3, 0]
    await press(room.ann, "Attack", dice=[1, 1])
    assert [*wording, *(each.embeds[0].description for each in room.public_cards()[3:])] == snapshot
    assert ((await room.stored("Eteus")).deeds, offered(room)) == (1, ["Play now", "Recap"])
