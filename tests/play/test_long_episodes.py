"""Reading a long episode keeps no other server waiting."""

import asyncio
from threading import Event
from unittest.mock import patch

from bot.formats.episode_file.reader import read_episode
from bot.play.core.caller import Caller
from bot.play.core.game import Game
from bot.play.episodes import parsed, party
from bot.play.heroes import heroes
from bot.store.database import Database
from bot.store.migrate import migrate


async def test_another_server_plays_while_the_march_is_first_read(sqlite_url):
    await migrate(sqlite_url)
    game, has_begun, may_finish = Game(Database(sqlite_url)), Event(), Event()

    def in_server(number):
        return Caller(interaction_id=number, guild_id=number, channel_id=number, user_id=1)

    def read_when_told(text):
        has_begun.set()
        assert may_finish.wait(20)
        return read_episode(text)

    parsed._episodes.clear()
    with patch.object(parsed, "read_episode", read_when_told):
        starting = asyncio.ensure_future(party.start("The Ten Thousand")(game, in_server(1)))
        assert await asyncio.to_thread(has_begun.wait, 20)
        await heroes.pregen("Eteus", "Eteus")(game, in_server(2))
        may_finish.set()
        await starting
    games = await game.read(in_server(1), lambda ctx: ctx.store.playthroughs.all())
    await game.database.close()
    assert len(games) == 1
