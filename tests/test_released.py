"""What each release wrote must open, whole, in every later one.

No folder in fixtures/released is ever edited. `make fixtures` writes fixtures/unreleased.
"""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.cards.core.control_id import CONTROL_IDS
from bot.formats.sheet_codec import decode
from bot.formats.stored_beats import BEATS
from bot.store.migrate import migrate
from tests.all_controls import SMALL_TABLE, Snapshot, is_refusal, use
from tests.story.pages import chronicle_of
from tests.strategies import SeededDice
from tests.write_fixtures import FOLDER, GM, SERVER, cast_people, kind_written

RELEASES = [*sorted((Path(__file__).parent / "fixtures/released").iterdir()), FOLDER]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
async def url(sqlite_url, release):
    with closing(sqlite3.connect(sqlite_url.database)) as db:
        db.executescript((release / "database.sql").read_text("utf-8"))
    await migrate(sqlite_url)
    return sqlite_url


@pytest.fixture
async def people(room, url):
    people, _, ids = await cast_people(room)
    with closing(sqlite3.connect(url.database)) as db, closing(sqlite3.connect(":memory:")) as copy:
        migrated = "\n".join(db.iterdump())
        for old, new in ids.items():
            migrated = migrated.replace(str(old), str(new))
        copy.executescript(migrated)
        copy.backup(db)
    room.ids = ids
    return people


def holds_all_of(new, old):
    """Files may gain keys, and never lose or change one."""
    if isinstance(old, dict):
        return all(key in new and holds_all_of(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old


async def test_the_database_opens_and_exports_the_same_table(room, people, release):
    exported = (await (await people[GM]("table export")).file()).decode()
    for old, new in room.ids.items():
        exported = exported.replace(str(new), str(old))
    written = json.loads((release / "table.json").read_bytes())
    assert holds_all_of(json.loads(exported) | {"version": written["version"]}, written)

    log = await people[GM]("log")
    while "Older" in log.controls:
        assert "later release" not in log.text
        await people[GM].click(log, "Older")
    assert "later release" not in log.text
    assert "#1 " in log.text


async def test_its_story_can_be_told(people, release):
    page = await chronicle_of(people[GM])
    # Later fixtures mark their first session only after the heroes have come.
    assert "joined the company" in (
        page.text_of("session-1") if release.name == "1.0.0" else page.text
    )
    assert "Share" in (await people[GM]("recap", session=1)).controls


async def test_the_table_file_imports_with_its_owners(room, release):
    guild, gm = room.new_server()
    await room.env.settle()
    await gm.confirm("table import", file=("table.json", (release / "table.json").read_bytes()))
    rows = [row for row in (await room.dump())["characters"] if row["standing"] != "deleted"]

    def whole(guild_id):
        ours = (row for row in rows if row["guild_id"] == guild_id)
        return [
            (row["name"], decode(row["sheet"]), row["owner_id"] if "hero" in row["standing"] else 0)
            for row in ours
        ]

    assert whole(guild.id) == whole(SERVER) != []


@pytest.mark.parametrize("release", RELEASES[:1], ids=["1.0.0"])
async def test_a_table_of_the_first_release_goes_on_naming_its_damage(room, people):
    gm = people[GM].at(room.guild.create_text_channel("quiet"))
    assert "damage:reckoned" in (await gm("battle start")).text
    assert (await room.entry()).details.round is None
    assert not any(row["hidden"] for row in (await room.dump())["characters"])


async def test_the_hero_file_imports(room, release):
    hero = (release / "hero.json").read_bytes()
    await room.ben("hero import", file=("hero.json", hero))
    assert holds_all_of(json.loads(await (await room.ben("hero export")).file()), json.loads(hero))


async def test_every_posted_control_still_does_its_work(room, people, url, release):
    room.spare_dice = SeededDice(1)
    snapshot, written = Snapshot(url), len((await room.dump())["entries"])
    for control in json.loads((release / "controls.json").read_bytes()):
        # Discord would still have the file that an import's question is about.
        with patch.object(room.env.bot.http, "get_from_cdn", return_value=SMALL_TABLE[1]):
            seen = await use(people[control["by"]], **control["use"])
        assert not is_refusal(seen), (control, seen.text)
        assert await kind_written(room, written) == control["writes"], control
        snapshot.restore()


def test_the_fixtures_hold_every_control_and_every_beat():
    def in_all(name):
        return "".join((folder / name).read_text("utf-8") for folder in RELEASES)

    posted, tables = (
        re.findall(r'"custom_id": "([^":]+)', in_all("controls.json")),
        in_all("table.json"),
    )
    assert [name for name in CONTROL_IDS if name not in posted] == [], "run `make fixtures`"
    assert [tag for tag in BEATS if f'"tag": "{tag}"' not in tables] == [], "run `make fixtures`"
