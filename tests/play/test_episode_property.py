"""Random games of an episode, with every kind of move: undone, exported, logged and told."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from bot.cards.episodes.scenes import scene_card
from bot.cards.journal.log import full_entry
from bot.cards.story.chronicle import chronicle_card
from bot.cards.story.recap import recap_card
from bot.formats.unreadable import Unreadable
from bot.play.core.refusal import Refusal
from bot.play.episodes import scenes
from bot.play.journal import log, undo
from bot.play.story import chronicle, recap
from bot.play.story import episode_events as told
from bot.play.story import events as e
from bot.store.policies import POLICIES
from rules import Forbidden
from tests.play.episode_moves import HARD_ROAD, adding, any_step, begin, play_on
from tests.play.test_moving import exported, import_into
from tests.stored import dump

pytestmark = pytest.mark.usefixtures("one_thread")

TABLES = ["entries", "characters", "battles", "playthroughs"]
# A game of one hero, and a game of two.
SEEDS = range(2)


async def random_game(play, seed, steps=70, after_each=None):
    draw = random.Random(seed)
    number = await begin(play, (await play(adding(HARD_ROAD))).number, [1, 2][: 1 + seed % 2])
    for _ in range(steps):
        await any_step(play, draw, number, gm=1)
        if after_each:
            await after_each()
    return number


def live(state):
    rows = state["entries"]
    return [row for row in rows if not row["undone"] and not POLICIES[row["kind"]].is_meta]


def standing(state):
    """The game, its battle and its characters. It may have moved to another channel."""
    return (
        [(row["name"], row["sheet"]) for row in state["characters"] if row["status"] != "deleted"],
        [row["state"] for row in state["battles"] if not row["over"]],
        [row["state"] for row in state["playthroughs"]],
    )


@pytest.mark.parametrize("seed", SEEDS)
async def test_each_undo_gives_back_an_earlier_game_that_can_be_played(play, database, seed):
    history = {}

    async def remember():
        state = await dump(database, only=TABLES)
        history[state["entries"][-1]["number"]] = standing(state)

    number = await random_game(play, seed, after_each=remember)
    state, compared = await dump(database, only=TABLES), 0
    while (latest := live(state)[-1])["number"] > min(history):
        is_part = (
            latest["details"].get("episode") and POLICIES[latest["kind"]].undone_with_its_scene
        )
        await play(undo.undo(latest["parent"] if is_part else latest["number"]))
        state, view = await dump(database, only=TABLES), await play(scenes.load(number))
        assert scene_card(view).title
        assert bool(view.battle) == any(not row["over"] for row in state["battles"])
        if earlier := history.get(live(state)[-1]["number"]):
            assert standing(state) == earlier
            compared += 1
    assert compared > 10
    await play_on(play, random.Random(seed), number, most=15)


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_whole_game_is_undone_scene_by_scene_and_played_again(play, database, seed):
    number = await random_game(play, seed)
    while (view := await play(scenes.load(number))).game.has_begun:
        await play(undo.undo(view.game.scene_entry))
    state = await dump(database, only=TABLES)
    assert all(row["over"] for row in state["battles"])
    assert [row for row in state["characters"] if row["status"] == "foe"] == []
    assert (view.game.story.counters, view.game.story.visits) == ((0, 3, 0), {})
    assert (await play_on(play, random.Random(seed), number, most=15)).game.has_begun


@pytest.mark.parametrize("seed", SEEDS)
async def test_every_entry_is_shown_and_every_death_and_pause_is_told(play, database, seed):
    await random_game(play, seed)
    state = await dump(database, only=[*TABLES, "touches"])
    for row in state["entries"]:
        shown = str(full_entry(await play(log.entry(row["number"]))).lines).lower()
        assert not any(secret in shown for secret in ("grudge", "famous", "{hero}"))

    whole = await play(chronicle.chronicle())
    events = Counter(type(event) for chapter in whole.chapters for event in chapter.story.events)
    changes = [row["changes"] for row in state["touches"]]
    assert events[e.Death] == sum(each.get("dead") == [False, True] for each in changes)
    assert events[told.PutAside] == sum(each.get("aside") == [False, True] for each in changes)
    assert events[told.Faced] == sum(row["kind"] == "face" for row in state["entries"])
    page = chronicle_card(whole, "", 10**8, lambda *_: None).file.content.read().decode()
    text = page + str(recap_card(await play(recap.recap())).lines)
    assert "{hero}" not in text
    assert ("Still fighting" in page) <= any(not row["over"] for row in state["battles"])


async def test_these_games_make_every_kind_of_entry_that_a_story_has(play, database):
    await random_game(play, SEEDS[0])
    kinds = {row["kind"] for row in (await dump(database, only=["entries"]))["entries"]}
    assert kinds >= {"offer", "face", "welcome", "story_edit", "aside", "take_up", "resume", "end"}


def by_names(view):
    """A game, with each reference replaced by what it refers to."""
    story, name = view.game.story, lambda who: view.cast[who].name
    return (
        (story.scene, story.visits, story.flags, story.counters, name(view.now.lead)),
        [(name(pick.hero), pick.scene, pick.offer) for pick in (*story.picks, *story.used_up)],
        [(name(peril.hero), peril.kind) for peril in story.perils],
        [name(who) for who in (*view.game.party, *view.game.earlier_party, *view.game.allies)],
        (view.game.aside, view.game.over, view.game.ending, bool(view.battle)),
        [entry.text for entry in (view.opening, *view.happenings)],
    )


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_game_is_the_same_after_an_import_at_any_point(play, database, seed):
    draw = random.Random(seed)
    number = await random_game(play, seed, steps=0)
    for guild in range(2, 8):
        for _ in range(12):
            await any_step(play, draw, number, gm=1)
        await database.write_guild(guild, None, lambda store: store.next_number())
        await import_into(play, guild, await exported(play, 1))
        arrived = await play(scenes.load(number + 1), guild=guild)
        assert by_names(arrived) == by_names(await play(scenes.load(number)))

    async def there(move, **who):
        return await play(move, guild=guild, **who)

    await play_on(there, draw, number + 1, most=15)


JUNK = [None, True, -1, 0, 1, 3, 7, 99, 10**30, "1", "fear", [], [1], [2, 2], [99], {}, {"99": 1}]


def places_in(value):
    """Each list or table in some JSON, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_spoilt_game_is_refused_or_else_plays_without_error(play, seed):
    draw = random.Random(seed)
    number = await random_game(play, seed, steps=6 + 5 * seed)
    data, refused = await exported(play, 1), 0
    for guild in range(2, 42):
        table = json.loads(data)
        changes = [
            entry["episode_changes"]
            for entry in table["journal"][-3:]
            if "episode_changes" in entry
        ]
        spoilt = draw.choice([table["playthroughs"][0]["state"]] * 2 + changes[-1:])
        holder, key = draw.choice(list(places_in(spoilt)))
        holder[key] = draw.choice(JUNK)

        async def there(move, guild=guild, **who):
            return await play(move, guild=guild, **who)

        try:
            await import_into(play, guild, json.dumps(table).encode())
        except Unreadable:
            refused += 1
            continue
        with suppress(Refusal, Forbidden):
            if guild % 2:
                await there(undo.undo(table["journal"][-1]["number"]))
            scene_card(await play_on(there, draw, number, most=2))
    assert 15 < refused < 40
