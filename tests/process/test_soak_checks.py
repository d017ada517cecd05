"""The soak's checks of episodes pass sound games, and fail where a fault is planted."""

from dataclasses import replace
from pathlib import Path

import pytest

from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game
from rules.episodes import perils
from tests.episodes.table import ENDS, battle, begin, check, file_of, gather, more, press
from tests.strategies import SeededDice
from tools.soak import check_episodes, stored
from tools.soak.check_deaths import death_faults, fatal_entries

WHISPERS = file_of(cave='effects = { madness = 7 }\nnext = "won"', won=ENDS["won"])


@pytest.fixture
def url(usual_sqlite_url):
    """The soak reads only SQLite."""
    return usual_sqlite_url


@pytest.fixture(autouse=True)
async def _heroes(room):
    room.spare_dice = SeededDice(1)
    await room.ann.hero("Eteus")
    await room.ben.hero()


@pytest.fixture
def deaths(room, url):
    """The kinds of the entries that killed or doomed in an episode, and the faults among them."""

    def look():
        now = stored.read(Path(url.database))
        kinds = [entry.kind for entry, _ in fatal_entries(now, 0)]
        return kinds, list(death_faults(None, now, 0, [room.gm.id]))

    return look


async def test_a_doom_by_its_player_or_a_gm_passes(room, deaths):
    await begin(room, WHISPERS, room.ann, room.ben)
    await press(room.ann, "Face it")
    await room.gm.click(await press(room.gm, "Face it"), "Confirm")
    assert deaths() == (["face", "face"], [])


async def test_a_doom_that_did_not_wait_for_face_it_fails(room, deaths, monkeypatch):
    monkeypatch.setattr(perils, "is_grave", lambda *_: False)
    await begin(room, WHISPERS, room.ann)
    kinds, [fault] = deaths()
    assert kinds == ["scene"]
    assert "neither their player nor a GM" in fault


async def test_a_death_by_another_player_fails_only_in_an_episode(room, deaths, monkeypatch):
    await room.ben.hero(name="Bystander")
    await begin(room, WHISPERS, room.ann)
    monkeypatch.setattr(GameContext, "is_gm", True)
    for name in ("Bystander", "Eteus"):
        await room.ben("gm mark", character=name, state="dead")
        assert (await room.stored(name)).dead
    kinds, [fault] = deaths()
    assert kinds == ["mark"]
    assert f"was made by {room.ben.id}" in fault


async def a_lobby(room):
    await gather(room, check(), room.ann)


async def gathering_again(room):
    await begin(room, check(), room.ann)
    await more(room.ann, "Put it aside")
    await room.ann.pick(await room.ann.click(await room.ann("help"), "Play now"), "Go on", "Trial")


async def a_check(room):
    await begin(room, check(), room.ann)


async def a_vote(room):
    choices = 'choices = [{ label = "Up", to = "won" }, { label = "Down", to = "lost" }]'
    await begin(room, file_of(fork=choices, **ENDS), room.ann)


async def a_peril(room):
    await begin(room, WHISPERS, room.ann)


async def no_hero_left(room):
    await begin(room, 'if_all_die = "crows"\n' + check() + _CROWS, room.ann)
    await room.gm("gm mark", character="Eteus", state="dead")


async def its_own_battle(room):
    await begin(room, battle(), room.ann)


async def a_gms_battle(room):
    await begin(room, check(), room.ann)
    await room.gm("battle start")


_CROWS = '[scenes.crows]\ntitle = "Crows"\ntext = "Text."\n'


@pytest.mark.parametrize(
    ("reach", "way_on"),
    [
        (a_lobby, "episode.begin"),
        (gathering_again, "episode.join"),
        (a_check, "scene.roll"),
        (a_vote, "scene.vote"),
        (a_peril, "scene.face"),
        (no_hero_left, "episode.join"),
        (its_own_battle, "board.pass"),
        (a_gms_battle, "tools"),
    ],
)
async def test_a_game_is_stuck_once_its_card_loses_its_way_on(room, monkeypatch, reach, way_on):
    async def faults():
        bot = Caller(interaction_id=None, guild_id=room.guild.id, channel_id=0, user_id=0)
        return await Game(room.database).read(bot, check_episodes.stuck_episodes)

    def without_it(draw):
        def drawn(view):
            card = draw(view)
            return replace(card, controls=[c for c in card.controls if c.id.prefix != way_on])

        return drawn

    await reach(room)
    assert await faults() == []
    for name in ("scene_card", "board_card"):
        monkeypatch.setattr(check_episodes, name, without_it(getattr(check_episodes, name)))
    [fault] = await faults()
    assert way_on in fault
