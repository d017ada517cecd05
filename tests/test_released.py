"""What each release wrote must open, whole, in every later one.

No folder in fixtures/released is ever edited. `make fixtures` writes fixtures/unreleased.
"""

import json
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from bot.formats.episode_file.reader import read_episode
from bot.formats.sheet_codec import decode
from bot.formats.stored_beats import BEATS
from bot.store.migrate import migrate
from tests.any_control import use
from tests.story.pages import chronicle_of
from tests.write_fixtures import FOLDER, GM, OWNER, SERVER, cast_people

RELEASES = sorted((Path(__file__).parent / "fixtures/released").iterdir())
RELEASES += [FOLDER] if FOLDER.exists() else []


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
    for state in (battle["state"] for battle in written.get("battles", ())):
        if state["round"] is None:  # named damage has had rounds since 2.0
            state |= {"named": True, "round": 1}
    for entry in written["journal"]:  # these have been part of a game's story since 3.0
        for name in ("scene", "visited"):
            entry.get("episode_changes", {}).pop(name, None)
    assert holds_all_of(json.loads(exported) | {"version": written["version"]}, written)

    log = await people[GM]("log")
    while "Older" in log.controls:
        await people[GM].click(log, "Older")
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
    rows = [row for row in await room.rows("characters") if row["status"] != "deleted"]

    def whole(guild_id):
        ours = (row for row in rows if row["guild_id"] == guild_id)
        return [(row["name"], *sheet_and_owner(row)) for row in ours]

    def sheet_and_owner(row):
        if "hero" in row["status"]:
            return decode(row["sheet"]), row["owner_id"]
        if row["owner_id"] is None:  # an episode's enemies leave when their game is put aside
            return decode(row["sheet"] | {"retired": False}), 0
        return decode(row["sheet"]), 0

    assert whole(guild.id) == whole(SERVER) != []


@pytest.mark.parametrize("release", RELEASES[:1], ids=["1.0.0"])
async def test_a_table_of_the_first_release_goes_on_naming_its_damage(room, people):
    gm = people[GM].at(room.guild.create_text_channel("quiet"))
    assert "press Damage" in (await gm("battle start")).text
    assert not any(row["hidden"] for row in await room.rows("characters"))


@pytest.mark.parametrize("release", RELEASES[:2], ids=["1.0.0", "1.1.0"])
async def test_an_earlier_campaign_keeps_its_foes_with_the_gm_and_has_no_deadlines(room, people):
    assert people
    campaigns = await room.database.read_guild(room.guild.id, lambda store: store.campaigns.all)
    assert {(c.settings.foes_act, c.settings.turn_time) for c in campaigns} == {("gm", "off")}


async def test_the_hero_file_imports(room, release):
    hero = (release / "hero.json").read_bytes()
    await room.ben("hero import", file=("hero.json", hero))
    assert holds_all_of(json.loads(await (await room.ben("hero export")).file()), json.loads(hero))


@pytest.mark.parametrize("release", RELEASES[1:2], ids=["1.1.0"])
async def test_an_unfinished_form_still_gives_its_text_back(room, people):
    drafts = [row for row in await room.rows("drafts") if "use_case" in row["body"]]
    forms = [await use(people[OWNER], f"reopen:{row['id']}") for row in drafts]
    assert {"Strength 9", "Kleon"} <= {form.fields["sheet"]["value"] for form in forms}


@pytest.mark.parametrize(
    "path",
    [path for folder in RELEASES for path in sorted(folder.glob("episodes/*.toml"))],
    ids=lambda path: f"{path.parents[1].name}-{path.stem}",
)
def test_its_episode_files_are_still_read(path):
    text = path.read_text("utf-8")
    assert len(read_episode(text).scenes) == len(tomllib.loads(text)["scenes"])


def test_the_fixtures_hold_every_beat():
    tables = "".join((folder / "table.json").read_text("utf-8") for folder in RELEASES)
    assert [tag for tag in BEATS if f'"tag": "{tag}"' not in tables] == [], "run `make fixtures`"
