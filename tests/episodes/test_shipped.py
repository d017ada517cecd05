"""The short episodes that come with the bot. The march has tests of its own."""

import re
from statistics import mean

import pytest

from bot.formats.episode_file.reader import check_file
from bot.formats.episode_file.shipped import shipped_text
from rules.dice import SeededDice
from rules.episodes.trials import Party, play_once
from tests.episodes.shipped import play_now, shipped_episode, walk
from tests.episodes.table import game, latest, offered, play_to_the_end, press
from tests.story.pages import chronicle_of

STORIES = ("a-first-fight", "the-runner", "the-granicus", "the-wolf-coats")
EPISODES = {name: shipped_episode(name) for name in (*STORIES, "a-market-town")}
PARTIES = [
    (name, size)
    for name, episode in EPISODES.items()
    for size in sorted({1, 2, episode.heroes[1]})
    if episode.heroes[0] <= size <= episode.heroes[1]
]
# The victories of release 2.0.0, with the fewest heroes and with the most.
BALANCE = [
    ("a-first-fight", 1, 0.89),
    ("a-first-fight", 6, 1.00),
    ("the-runner", 1, 0.59),
    ("the-granicus", 2, 0.49),
    ("the-granicus", 5, 0.62),
    ("the-wolf-coats", 1, 0.30),
    ("the-wolf-coats", 4, 0.53),
]
# Rolled heroes are sane, and none is Alexander. `test_who_you_are.py` reaches these.
NOT_FOR_ROLLED_HEROES = {
    "a-first-fight": {"foreseen", "mud"},
    "the-granicus": {
        *("cleitus", "ducked", "bareheaded", "kingless", "pyre"),
        *("double", "king_again", "onward"),
    },
}


@pytest.mark.parametrize(("name", "size"), PARTIES)
async def test_members_who_are_no_gm_play_each_to_its_end_by_buttons(room, name, size):
    room.spare_dice, episode = SeededDice(size), EPISODES[name]
    players = [room.person() for _ in range(size)]
    await play_now(players[0], episode.title)
    for player in players:
        offer = await press(player, "Join")
        await player.click(offer, offer.buttons[players.index(player) % 2])
    await press(players[0], "Begin")
    await play_to_the_end(room, players, seed=size)

    played, dump = await game(room), await room.dump()
    assert played.over
    assert re.search(f"(Victory|Defeat|A mixed ending) · {episode.title}", latest(room))
    assert all(battle["over"] for battle in dump["battles"])
    foes = [row for row in dump["characters"] if "foe" in row["status"]]
    assert {(row["status"], row["owner_id"]) for row in foes} <= {("retired_foe", None)}
    told = (await chronicle_of(players[0])).text
    assert all(episode.scene_at(place).title in told for place in played.story.visits)
    assert "{hero}" not in told
    assert episode.title in (await press(players[0], "Recap")).text


@pytest.mark.parametrize(("name", "size", "victories"), BALANCE)
def test_each_keeps_its_balance_for_rolled_heroes_who_choose_at_random(name, size, victories):
    episode = EPISODES[name]
    # A play with many heroes is slow.
    count = 300 if size <= 2 else 120
    plays = [play_once(episode, Party(size), 1, number) for number in range(count)]
    assert mean(play.ending == "victory" for play in plays) == pytest.approx(victories, abs=0.08)
    if size == episode.heroes[0]:
        unreached = set(episode.scenes).difference(*(play.opened for play in plays))
        assert unreached <= NOT_FOR_ROLLED_HEROES.get(name, set())


@pytest.mark.parametrize("name", EPISODES)
def test_each_is_taken_with_no_warning(name):
    assert not check_file(shipped_text(name).encode()).warnings


@pytest.mark.parametrize("name", EPISODES)
def test_no_sentence_is_broken_by_a_short_line(name):
    for key, scene in EPISODES[name].scenes.items():
        texts = [scene.text, scene.again, *(paragraph.text for paragraph in scene.also)]
        texts += [end.text for offer in scene.offers for end in (offer.success, offer.failure)]
        assert not any("\n" in text.replace("\n\n", "") for text in texts), key


async def test_a_lone_hero_who_fights_and_rolls_everything_out_runs_in_20_presses(room):
    presses = []
    for seed in range(6):
        room.spare_dice, runner = SeededDice(seed), room.person()
        await runner.hero("Eteus", name=f"Runner {seed}", skills=("Stealth",))
        await runner("episode start", name="The runner")
        await press(runner, "Play alone")
        presses.append(1 + await walk(room, [runner], seed=seed))
        assert (await game(room)).over
    assert mean(presses) <= 20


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
    assert ((await room.stored("Eteus")).deeds, offered(room)) == (
        1,
        ["The Ten Thousand", "Play now", "Recap"],
    )
    assert (await press(room.ann, "The Ten Thousand")).title == "The Ten Thousand"
