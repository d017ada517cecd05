"""`make fixtures`: what this code stores and exports, for later releases to open.

A release moves fixtures/unreleased to fixtures/released/<version>.
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.store.database import Database
from bot.store.engines import database_url
from bot.store.migrate import migrate
from tests.all_controls import set_the_scene
from tests.room import open_room

FOLDER = Path(__file__).parent / "fixtures/unreleased"
# Who is who in every release's files. simcord picks its own ids, which stand in for these.
SERVER, CHANNEL, GM, MANAGER, OWNER, GM_ROLE, PLAYER = range(111111111111111101, 111111111111111108)


async def cast_people(room):
    """The people of the fixtures, and each fixed id -> the one that simcord gave."""
    role = room.guild.create_role("GM")
    people = {OWNER: room.ann, GM: room.person(role), PLAYER: room.ben, MANAGER: room.gm}
    await room.env.settle()
    ids = {SERVER: room.guild.id, CHANNEL: room.channel.id, GM_ROLE: role.id}
    return people, role, ids | {fixed: person.id for fixed, person in people.items()}


async def a_vote_and_an_episodes_battle(room):
    """What `set_the_scene` does not leave under way."""
    for voters in (2, 1):
        channel = room.guild.create_text_channel("episode")
        party = [room.gm.at(channel), room.ben.at(channel)]
        card = await party[0]("episode start", name="The toll")
        for number, player in enumerate(party):
            await player.hero("Eteus", name=f"Voter {voters}{number}")
            await player.click(card, "Join")
        scene = await party[0].click(card, "Begin")
        for player in party[:voters]:
            await player.click(scene, "Cut the rope")


async def files(room, url):
    people, role, ids = await cast_people(room)
    await room.gm("table settings", gm_role=role)
    await set_the_scene(room, people[GM])
    await a_vote_and_an_episodes_battle(room)
    await room.ann("gear item", name="Obols", count=2)
    with closing(sqlite3.connect(url.database)) as db, db:
        # simcord's ids repeat in every run, and would be taken for redeliveries.
        db.execute("UPDATE entries SET interaction_id = NULL")
        texts = {"database.sql": "\n".join(db.iterdump())}
    texts["table.json"] = (await (await people[GM]("table export")).file()).decode()
    texts["hero.json"] = (await (await room.ann("hero export")).file()).decode()
    for name, text in texts.items():
        for fixed, given in ids.items():
            text = text.replace(str(given), str(fixed))
        yield name, text.rstrip() + "\n"


async def main():
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        url = database_url(f"sqlite:///{scratch}/grunt.db")
        await migrate(url)
        database = Database(url)
        try:
            async with open_room(database) as room:
                async for name, text in files(room, url):
                    (FOLDER / name).write_text(text, "utf-8")
        finally:
            await database.close()


if __name__ == "__main__":
    asyncio.run(main())
