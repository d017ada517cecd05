"""A GM's own episode is for GMs until one opens it, and no step or list reads a whole file."""

import json
from unittest.mock import patch

import pytest

from bot.formats.episode_file import reading, shipped
from bot.store.episode_files import EpisodeFiles
from tests.episodes.files import SALT_ROAD, changed
from tests.episodes.shipped import shipped_episode
from tests.episodes.table import TOLL, begin, file_of, latest, press, scene, stop

pytestmark = pytest.mark.usefixtures("heroes")

SECRET = changed(TOLL, "The toll", "Next week")


async def add(gm, text):
    return await gm("episode add", file=("a.toml", text.encode()))


async def play_now(person):
    return await person.click(await person("help"), "Play now")


async def all_that_is_told_to(person, last_entry):
    cards = [await play_now(person), await person("log"), await person("recap")]
    cards += [await person("episode start", name="Nxt weke")]
    cards += [
        await person("undo", entry=number) for number in range(last_entry - 2, last_entry + 1)
    ]
    told = [f"{card.text} {card.message.components}" for card in cards]
    for command in ("start", "remove", "get", "test"):
        told += await person.suggestions(f"episode {command}", "name")
    return " ".join(told)


async def test_a_player_is_told_nothing_of_a_file_until_a_gm_opens_it(room):
    await add(room.gm, SECRET)
    await room.gm("episode remove", name="Next week")
    added = await add(room.gm, SECRET)
    assert added.private
    assert "Next week" not in await all_that_is_told_to(room.ann, added.number)
    assert "Next week" in (await room.gm("log")).text
    await room.refused(room.ann("episode start", name="Next week"), "no such episode")
    await room.refused(room.ann("table export"), "Only a GM")

    assert (await room.gm.click(added, "Open to players")).private
    assert await room.ann.suggestions("episode start", "name", "next") == ["Next week"]
    await room.ann.pick(await play_now(room.ann), "This table", "Next week")
    assert latest(room).startswith("Next week")


async def test_a_gm_starts_a_file_that_is_not_open_and_its_players_cannot_start_it_again(room):
    await add(room.gm, SECRET)
    await room.gm("episode start", name="Next week")
    await press(room.ann, "Play alone")
    assert await scene(room) == "The bridge"
    await stop(room.gm, "End it")
    await room.refused(room.ann("episode start", name="Next week"), "no such episode")


async def test_a_file_is_opened_and_kept_again_from_play_now(room):
    await add(room.gm, SECRET)
    access = await room.gm.click(await play_now(room.gm), "Open to players")
    access = await room.gm.pick(access, "Open to players", "Next week")
    offer = await play_now(room.ann)
    assert not {"Open to players", "Keep for GMs"} & set(offer.buttons)
    await room.gm.pick(access, "Keep for GMs", "Next week")
    await room.refused(room.ann.pick(offer, "This table", "Next week"), "no longer on offer")


async def test_a_new_file_of_an_open_title_is_for_gms_again(room):
    first = await add(room.gm, SECRET)
    await room.gm.click(first, "Open to players")
    assert "replaces one that was open" in (await add(room.gm, SECRET)).text
    await room.refused(room.gm.click(first, "Open to players"), "replaced or removed")
    await room.refused(room.ann("episode start", name="Next week"), "no such episode")


async def test_a_file_for_gms_hides_no_shipped_episode_from_players(room):
    await add(room.gm, changed(TOLL, "The toll", "A first fight"))
    await room.ann.click(await play_now(room.ann), "A first fight")
    assert [row["user_id"] for row in await room.rows("episode_files")] == [room.gm.id, None]


@pytest.mark.parametrize("is_of_2_0", [False, True])
async def test_an_import_opens_only_what_was_open(room, is_of_2_0):
    await add(room.gm, SECRET)
    await room.gm.click(await add(room.gm, TOLL), "Open to players")
    table = json.loads(await (await room.gm("table export")).file())
    for file in table["episodes"] if is_of_2_0 else ():
        del file["is_open"]
        # Faults that the last release did not raise.
        text = changed(file["text"], "version = 1", "version = true")
        file["text"] = changed(text, "Wade across upstream", "Cut the rope")
    channel = room.guild.create_text_channel("moved")
    gm, ann = room.gm.at(channel), room.ann.at(channel)
    await gm("campaign start", name="Moved")
    await gm.confirm("table import", file=("table.json", json.dumps(table).encode()))
    assert await gm.suggestions("episode remove", "name") == ["Next week", "The toll"]
    assert await ann.suggestions("episode start", "name", "toll") == ["The toll"] * (not is_of_2_0)
    assert await ann.suggestions("episode start", "name", "next") == []


async def test_a_file_with_warnings_is_added_and_they_are_all_told(room):
    assert "Warnings" not in (await add(room.gm, SALT_ROAD)).text
    added = await add(room.gm, changed(SALT_ROAD, "{food}", "{fod}"))
    assert "did you mean “{food}”" in added.text
    flags = json.dumps([f"has key {number}" for number in range(9)])
    added = await add(room.gm, file_of(a=f'effects = {{ flags = {flags} }}\nend = "mixed"'))
    assert len((await added.file()).splitlines()) == 9
    assert [row["title"] for row in await room.rows("episode_files")] == ["The salt road", "Trial"]


async def test_a_step_does_not_read_the_text(room):
    await begin(room, TOLL, room.ann)
    with patch.object(EpisodeFiles, "get", side_effect=AssertionError):
        await press(room.ann, "Wade across upstream")
    assert await scene(room) == "Cold water"


async def test_listing_episodes_reads_none_of_them(room):
    shipped.shipped_cover.cache_clear()
    with patch.object(reading, "document_of", side_effect=AssertionError):
        assert "The runner" in (await play_now(room.ann)).buttons
        assert await room.ann.suggestions("episode start", "name", "run") == ["The runner"]


@pytest.mark.parametrize("name", shipped.SHIPPED)
def test_a_cover_says_what_its_episode_does(name):
    episode = shipped_episode(name)
    said = shipped.shipped_cover(name)._asdict()
    assert said.pop("name") == name
    assert said == {field: getattr(episode, field) for field in said}


async def test_a_game_shows_no_id_that_was_erased_from_its_file(room):
    await begin(room, changed(TOLL, '"Cold water"', f'"Cold {room.ben.id}"'), room.ann)
    await room.ben.confirm("privacy erase")
    await press(room.ann, "Wade across upstream")
    assert await scene(room) == "Cold @someone"
