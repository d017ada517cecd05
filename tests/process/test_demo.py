import subprocess
import sys
from pathlib import Path

import pytest

from bot.demo.stage import stage
from bot.demo.visit import opening_scene
from bot.reply.traffic import Traffic
from tests.person import Seen
from tests.strategies import SeededDice


def test_the_demo_prints_its_opening_scene_and_leaves_nothing_behind(tmp_path):
    command = [Path(sys.executable).with_name("grunt-bot"), "demo", "--no-serve"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    scene = done.stdout.partition("scripted dice")[2]
    places = [scene.index(words) for words in ("Hubris!", "(prayer)", "Rite", "Madness check")]
    assert places == sorted(places)
    assert (done.stderr, list(tmp_path.iterdir())) == ("", [])


@pytest.mark.parametrize("seconds", [60, 0], ids=["answered in time", "deferred"])
async def test_after_the_opening_scene_one_click_starts_playing_in_any_seat(monkeypatch, seconds):
    monkeypatch.setattr(Traffic, "time_to_answer", lambda *_: seconds)
    monkeypatch.setattr("bot.demo.stage.RealDice", lambda: SeededDice(1))
    async with stage() as table:
        await opening_scene(table)
        assert not table.dice.faces
        for seat in (*table.players, table.gm):
            await seat.click(table.channel.history()[-1], label="Play alone")
            rolled = await seat.click(table.channel.history()[-1], label="Roll")
            assert "d6 →" in rolled.response.embeds[0].description
            asked = await table.gm.slash(table.channel, "episode stop")
            await table.gm.click(Seen(asked).message, label="End it")
            await table.gm.slash(table.channel, "episode start", name="A first fight")


async def test_a_visitor_may_start_another_episode_at_once():
    async with stage() as table:
        await opening_scene(table)
        started = await table.players[0].slash(table.channel, "episode start", name="The runner")
        assert Seen(started).title == "The runner"
