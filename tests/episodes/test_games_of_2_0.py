"""Games that release 2.0.0 stored go on, from its database and from its table file alike.

It wrote the fixture. Each game has a channel of its own, and one hero who is named for it:
Lobby, Stopped, Ended, Fighting (a round is under way), Undone (two scenes were taken back),
Shipped, Left (by its last hero), Orphan (its author has erased) and Revisit.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import update

from bot.cards.episodes.scenes import scene_card
from bot.cards.story.chronicle import chronicle_card
from bot.cogs.table.table import import_table
from bot.play.battle import turns
from bot.play.core.caller import Caller
from bot.play.core.confirming import Asked, confirm
from bot.play.core.game import Game
from bot.play.episodes import leaving_off, party, play_now, scenes
from bot.play.episodes.going_on import after_any_move
from bot.play.journal import undo
from bot.play.story.chronicle import chronicle
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.schema import entries
from rules.dice import SeededDice
from tests.store.databases import dump_at, install_release
from tests.write_fixtures import GM_ROLE, OWNER, SERVER

FOLDER = Path(__file__).parents[1] / "fixtures/games-of-2.0.0"
# The numbers of the games, and the places of the file's scenes.
LOBBY, STOPPED, ENDED, FIGHTING, UNDONE, SHIPPED, LEFT, REVISIT = 3, 6, 12, 18, 35, 45, 49, 63
BRIDGE, REFUSED, RIVER, FIGHT, SPOILS, ACROSS = 0, 2, 3, 4, 5, 6


class Table:
    def __init__(self, database):
        self.game = Game(database, SeededDice(1), after_any_move=after_any_move)
        self.interaction = 0

    async def play(self, move, channel=1):
        """As the heroes' player, who is a GM too."""
        self.interaction += 1
        caller = Caller(
            interaction_id=self.interaction,
            guild_id=SERVER,
            channel_id=channel,
            user_id=OWNER,
            role_ids=frozenset([GM_ROLE]),
            manages_server=True,
        )
        try:
            return await move(self.game, caller)
        except Asked as asked:
            return (await confirm(asked.draft_id)(self.game, caller))[1]

    async def view(self, number):
        view = await self.play(scenes.load(number))
        assert scene_card(view).title
        return view

    async def undo(self, number):
        """Take back the latest scene of a game, or whatever stopped it."""
        await self.play(undo.undo((await self.view(number)).game.since))
        return await self.view(number)


@pytest.fixture
async def table(empty_url):
    await install_release(empty_url, FOLDER)
    await migrate(empty_url)
    table = Table(Database(empty_url))
    yield table
    await table.game.database.close()


def story_of(view):
    flags = [flag for flag in view.episode.flag_places if view.now.has_flag(flag)]
    allies = [(ally.key, ally.character.name.split()[0]) for ally in view.now.allies]
    return view.game.story.scene, dict(view.game.story.visits), flags, allies


ALLIES = [("goatherd", "Goatherd"), ("goatherd", "Goatherd"), ("raider", "Raider")]


async def test_a_game_goes_on_with_its_flags_visits_allies_and_lead(table):
    view = await table.view(REVISIT)
    assert story_of(view) == (BRIDGE, {BRIDGE: 2, REFUSED: 1}, ["angered"], ALLIES)
    assert view.cast[view.now.lead].name == "Revisit"
    assert [choice.label.text for choice in view.choices] == [
        "Wade across upstream",
        "Cut the rope",
    ]
    assert "a man on a stool" in " ".join(scene_card(view).lines)
    voting = scenes.vote(REVISIT, view.game.scene_entry, 2)
    now = (await table.play(voting, view.game.channel_id)).now
    assert sum(sheet.character.ally for sheet in now.battle.fighters) == 3


async def test_an_undo_across_the_upgrade_restores_each_earlier_story(table):
    view = await table.view(REVISIT)
    await table.play(scenes.vote(REVISIT, view.game.scene_entry, 1), view.game.channel_id)
    assert [story_of(await table.undo(REVISIT)) for _ in range(4)] == [
        (BRIDGE, {BRIDGE: 2, REFUSED: 1}, ["angered"], ALLIES),
        (REFUSED, {BRIDGE: 1, REFUSED: 1}, ["angered"], ALLIES),
        (BRIDGE, {BRIDGE: 1}, [], []),
        (None, {}, [], []),
    ]
    begun = await table.play(party.begin(REVISIT), view.game.channel_id)
    assert len(begun.update.now.choices) == 3


async def test_scenes_that_were_undone_before_the_upgrade_left_nothing(table):
    assert story_of(await table.view(UNDONE)) == (RIVER, {BRIDGE: 1, RIVER: 1}, [], [])


async def test_a_battle_is_fought_to_its_end_and_the_story_goes_on(table):
    view = await table.view(FIGHTING)
    while battle := view.battle:
        move = turns.foes_act(battle.battle.id, battle.battle.round)
        if battle.burns:
            move = turns.next_round(battle.battle.id, battle.battle.round)
        if view.party[0] in battle.waiting:
            move = turns.pass_turn(battle.battle.id, battle.battle.round, [view.party[0].id])
        await table.play(move, view.game.channel_id)
        view = await table.view(FIGHTING)
    assert view.game.story.scene != FIGHT
    assert view.now.has_flag("angered")


async def test_a_lobby_begins(table):
    view = await table.view(LOBBY)
    assert view.game.is_gathering
    now = (await table.play(party.begin(LOBBY), view.game.channel_id)).update.now
    assert story_of(now) == (BRIDGE, {BRIDGE: 1}, [], [])


async def test_an_ending_is_kept_and_can_be_undone(table):
    view = await table.view(ENDED)
    assert (view.game.ending, view.game.story.scene) == ("victory", ACROSS)
    view = await table.undo(ENDED)
    assert (view.game.ending, view.game.over) == (None, False)
    assert story_of(view) == (SPOILS, {BRIDGE: 1, SPOILS: 1}, ["angered", "rich"], [])


async def test_a_stopped_game_keeps_its_last_scene_and_can_be_reopened(table):
    for number in (STOPPED, LEFT):
        view = await table.view(number)
        assert (view.game.over, view.game.aside, view.game.ending) == (True, False, None)
        assert (view.opening.kind, view.game.has_begun) == ("scene", True)
    await table.play(leaving_off.end(FIGHTING))  # its allies have taken the names
    view = await table.undo(STOPPED)
    assert not view.game.over
    assert story_of(view) == (REFUSED, {BRIDGE: 1, REFUSED: 1}, ["angered"], ALLIES)


async def test_the_chronicle_tells_the_old_endings(table):
    card = chronicle_card(await table.play(chronicle()), "", 10**8, lambda *_: None)
    page = card.file.content.read().decode()
    assert all(words in page for words in ("ended in victory", "broken off", "given up"))


async def test_a_journal_that_is_half_deleted_does_not_stop_the_upgrade(sqlite_url, tmp_path):
    lost = "DELETE FROM touches WHERE entry < 21 OR entry > 64; DELETE FROM episode_files;"
    (tmp_path / "database.sql").write_text((FOLDER / "database.sql").read_text("utf-8") + lost)
    await install_release(sqlite_url, tmp_path)
    await migrate(sqlite_url)
    games = (await dump_at(sqlite_url))["playthroughs"]
    assert games[-1]["state"]["story"]["visits"] == {"0": 1, "2": 1}


async def test_its_table_file_brings_the_same_games(table, sqlite_template, tmp_path):
    data = (FOLDER / "table.json").read_bytes()
    assert "story" not in json.loads(data)["playthroughs"][0]["state"]

    async def download(_url):
        return data

    path = tmp_path / "other.db"
    path.write_bytes(sqlite_template.read_bytes())
    other = Table(Database(table.game.database.url.create("sqlite+aiosqlite", database=str(path))))
    other.game = replace(other.game, download=download)
    try:
        await other.play(import_table("url", len(data)))
        for number in (STOPPED, ENDED, FIGHTING, UNDONE, SHIPPED, LEFT, REVISIT):
            migrated, imported = await table.view(number), await other.view(number)
            assert story_of(imported) == story_of(migrated)
            assert imported.game.ending == migrated.game.ending
            assert imported.game.is_put_aside == (number in (FIGHTING, UNDONE, SHIPPED))
        for _ in range(3):
            assert story_of(await other.undo(REVISIT)) == story_of(await table.undo(REVISIT))
    finally:
        await other.game.database.close()


async def test_a_game_whose_title_an_erasure_took_can_still_be_taken_up(table):
    untitled = update(entries).where(entries.c.number == REVISIT).values(text="")
    await table.game.database.write(SERVER, lambda connection: connection.execute(untitled))
    await table.play(leaving_off.put_aside(REVISIT))
    assert [game.title for game in (await table.play(play_now.look())).aside] == ["An episode"]
