"""A random game survives an export and an import, and a copy between databases."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from unittest.mock import patch

import pytest

from bot.cogs.table.table import import_table
from bot.play.core.game import Game
from bot.play.core.refusal import Refusal
from bot.play.heroes import heroes, queries
from bot.play.table import erasing, privacy
from bot.play.table.file import importing
from bot.play.table.file.export import export
from bot.store.copy import copy
from bot.store.database import Database
from bot.store.engines import CannotOpen, database_url
from tests.conftest import POSTGRES
from tests.random_game import play_random_game
from tests.store.databases import dump_at
from tests.stored import dump

NUMBERS = ("number", "parent", "call", "match", "shown", "throw", "round_entry", "named_in")
CHARACTERS = ("character_id", "target", "called", "sides", "best_target", "roster", "aim")


async def exported(play, guild):
    with (await play(export(10**8), guild=guild)).file as file:
        return file.read()


async def import_into(play, guild, data):
    async def download(_url):
        return data

    game = replace(play.game, download=download)
    return await play(import_table("url", len(data)), guild=guild, game=game)


def by_place(data):
    """The file, with each id and number replaced by its place in its list."""
    table = json.loads(data)
    table["journal"] = [entry for entry in table["journal"] if entry["kind"] != "table_import"]
    entries = {entry["number"]: place for place, entry in enumerate(table["journal"])}
    characters = {each.pop("id"): n for n, each in enumerate(table["character_records"])}
    battles = {each.pop("id"): n for n, each in enumerate(table["battles"])}
    places = dict.fromkeys(NUMBERS, entries) | dict.fromkeys(("character", *CHARACTERS), characters)
    places |= dict.fromkeys(("battle", "battle_id"), battles)

    def walk(value, key=""):
        if isinstance(value, dict):
            return {
                characters[int(k[7:])] if k.startswith("stance.") else k: walk(each, k)
                for k, each in value.items()
            }
        if isinstance(value, list):
            return [walk(each, key) for each in value]
        return places[key][value] if key in places and isinstance(value, int) and value else value

    def beats_aside(entry):
        beats = [part.pop("beats") for part in entry["parts"]]
        return entry.pop("dice"), walk(entry), beats

    return [*map(beats_aside, table.pop("journal")), walk(table)]


@pytest.mark.parametrize("seed", range(4))
async def test_a_random_game_exports_the_same_after_an_import(play, database, seed):
    await play_random_game(play, partial(dump, database), seed)
    first = await exported(play, 1)
    # So that no entry keeps its number.
    await database.write_guild(2, None, lambda store: [store.next_number() for _ in range(7)])
    await import_into(play, 2, first)
    second = await exported(play, 2)
    assert by_place(second) == by_place(first)
    assert json.loads(second)["journal"][0]["number"] == 8


class Killed(BaseException):
    pass


async def test_an_import_that_is_killed_leaves_nothing_in_play_and_is_cleared_away(play, database):
    await play_random_game(play, partial(dump, database), 1, moves=20)
    data, before = await exported(play, 1), await dump(database, without=["guilds", "drafts"])
    with patch.object(importing, "_finish", side_effect=Killed), pytest.raises(Killed):
        await import_into(play, 2, data)
    assert len((await dump(database))["entries"]) == 2 * len(before["entries"])
    assert json.loads(await exported(play, 2))["journal"] == []
    with pytest.raises(Refusal):
        await play(queries.sheet("Eteus"), guild=2)

    later = Game(database, now=lambda: datetime.now(UTC) + timedelta(hours=1))
    await erasing.finish(later, bool)
    assert await dump(database, without=["guilds", "drafts"]) == before
    await import_into(play, 2, data)
    assert by_place(await exported(play, 2)) == by_place(data)


@pytest.mark.parametrize("whose", ["mine", "the server's"])
async def test_an_erasure_covers_what_a_killed_import_had_written(play, database, whose):
    await play(heroes.pregen("Eteus", "Zzyzx"), user=7)
    with patch.object(importing, "_finish", side_effect=Killed), pytest.raises(Killed):
        await import_into(play, 2, await exported(play, 1))
    erase = privacy.erase_mine if whose == "mine" else privacy.erase_server
    await play(erase(), guild=2, user=7)
    rows = [row for table in (await dump(database)).values() for row in table]
    assert "Zzyzx" not in str([row for row in rows if row.get("guild_id") == 2])


async def test_an_import_writes_no_more_once_its_erasure_has_begun(play, database):
    await play(heroes.pregen("Eteus"))
    data, write = await exported(play, 1), importing._Staging.write

    async def interrupted(staging, table):
        await database.write_guild(2, None, lambda store: store.give_up_imports())
        await erasing.finish(play.game, bool)
        await write(staging, table)

    with patch.object(importing._Staging, "write", interrupted), pytest.raises(Refusal):
        await import_into(play, 2, data)
    assert [row["guild_id"] for row in (await dump(database))["characters"]] == [1]


async def test_a_hero_who_arrives_during_an_import_stops_it(play, database):
    await play(heroes.pregen("Eteus"))
    data, write = await exported(play, 1), importing._Staging.write

    async def interrupted(staging, table):
        await write(staging, table)
        await play(heroes.pregen("Achilles"), guild=2)

    with (
        patch.object(importing._Staging, "write", interrupted),
        pytest.raises(Refusal, match="not empty"),
    ):
        await import_into(play, 2, data)
    assert [row["name"] for row in (await dump(database))["characters"]] == ["Eteus", "Achilles"]


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
def empty_url(request):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return database_url(f"sqlite:///{request.getfixturevalue('tmp_path')}/new/copy.db")


async def test_a_random_game_survives_a_copy_and_a_copy_back(
    play, database, url, empty_url, tmp_path
):
    await play_random_game(play, partial(dump, database), 5, moves=60)
    await play(heroes.pregen("Eteus"), guild=2)
    await play(privacy.erase_server(), guild=2)
    original, back = await dump(database), database_url(f"sqlite:///{tmp_path}/back.db")
    await database.close()
    await copy(url, empty_url)
    await copy(empty_url, back)
    assert await dump_at(empty_url) == await dump_at(back) == original

    # The erased hero's id is not given out again.
    for each in (empty_url, back):
        game = Game(Database(each))
        made = await play(heroes.pregen("Eteus"), guild=3, game=game)
        await game.database.close()
        assert made.sheet.id == original["characters"][-1]["id"] + 2

    with pytest.raises(CannotOpen, match="not empty"):
        await copy(back, url)
    assert await dump_at(url) == original


@pytest.mark.parametrize("fault", [Killed, ValueError])
async def test_a_copy_that_fails_leaves_its_target_empty(play, url, empty_url, fault):
    await play(heroes.pregen("Eteus"))
    await play.game.database.close()
    with patch("bot.store.copy._last_id", side_effect=fault), pytest.raises((Killed, CannotOpen)):
        await copy(url, empty_url)
    assert await copy(url, empty_url) > 0
