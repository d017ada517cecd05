"""What most runs never need is loaded on first use, so that it takes no memory until then."""

import shutil
from importlib.util import find_spec

from tools.loopback.process import BotProcess

ON_FIRST_USE = {
    # Pictures
    "PIL",
    "pillow_heif",
    "bot.cards.heroes.picture",
    # The chronicle
    "jinja2",
    "bot.cards.story.chronicle",
    # The checker
    "bot.checker",
    "fast_sugiyama",
    "bot.cards.workshop.page",
    # The reader of episodes. Without it, none has been read.
    "tomli",
    "bot.formats.episode_file.keys",
    # Upgrading and copying a database, and the other kind of database
    "alembic",
    "tqdm",
    "psycopg",
    "sqlalchemy.dialects.postgresql",
    # "Did you mean"
    "rapidfuzz",
}


async def test_a_start_and_a_check_load_only_what_they_need(discord, tmp_path, sqlite_template):
    (tmp_path / "data").mkdir()
    shutil.copy(sqlite_template, tmp_path / "data")
    async with BotProcess(discord, tmp_path, PYTHONPROFILEIMPORTTIME="1") as bot:
        await discord.ask(discord.command("hero pregen", {"template": "Eteus"}))
        check = await discord.ask(discord.command("check", {"ability": "knit"}))
        assert await bot.stop() == 0
    assert "HP" in check.text
    imported = {line.rpartition("|")[2].strip() for line in bot.log.splitlines()}
    assert "bot.play.rolls.actions" in imported
    assert imported & ON_FIRST_USE == set()
    assert [name for name in ON_FIRST_USE if find_spec(name) is None] == []
