"""A shipped episode's text is stored once for the database, and any other with its campaign."""

from sqlalchemy import column, table

from bot.formats.episode_file.shipped import shipped_text
from bot.store.database import Database
from bot.store.episode_files import EpisodeFile
from bot.store.migrate import migrate
from tests.episodes.files import FIXTURES, RELEASED
from tests.store.databases import dump_at, install_release, write_at

_COLUMNS = ("guild_id", "campaign_id", "number", "user_id", "title", "listed", "text")


async def test_the_copies_of_the_last_release_become_one_and_its_uploads_are_for_gms(empty_url):
    await install_release(empty_url, FIXTURES / "released/2.0.0")
    guild, shipped = 111111111111111101, [path.read_text("utf-8") for path in RELEASED]
    # Each twice, a text that only claims to be the bot's, and a GM's upload of one of the bot's.
    files = [*((None, text) for text in shipped * 2), (None, "Forged"), (7, shipped[0])]
    rows = [
        dict(zip(_COLUMNS, (guild, 0, number, user, "A title", False, text), strict=True))
        for number, (user, text) in enumerate(files, 9000)
    ]
    adding = table("episode_files", *map(column, _COLUMNS)).insert()
    await write_at(empty_url, lambda connection: connection.execute(adding, rows))

    await migrate(empty_url)
    dump, database = await dump_at(empty_url), Database(empty_url)
    try:
        toll, *read = await database.read_guild(guild, lambda store: store.episode_files.all())
    finally:
        await database.close()
    assert [(file.user_id, file.text) for file in read] == files
    assert (toll.title, toll.listed, toll.is_open) == ("The toll", True, False)
    assert sorted(row["text"] for row in dump["shipped_texts"]) == sorted(shipped)
    assert [row["text"] for row in dump["episode_files"][1:]] == [None] * 8 + ["Forged", shipped[0]]


async def test_only_the_bots_own_text_is_shared_between_guilds(database):
    runner = shipped_text("the-runner")
    files = [
        EpisodeFile(1, None, "The runner", False, runner),
        EpisodeFile(2, None, "The runner", False, "Forged"),
    ]
    for guild in (5, 6):
        await database.write_guild(guild, None, lambda store: store.episode_files.add(*files))
        assert await database.read_guild(guild, lambda store: store.episode_files.all()) == files
    dump = await dump_at(database.url)
    assert [row["text"] for row in dump["shipped_texts"]] == [runner]
    assert [row["text"] for row in dump["episode_files"]] == [None, "Forged"] * 2
