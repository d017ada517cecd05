import subprocess
import sys
from pathlib import Path

from bot.demo.stage import stage
from bot.demo.visit import opening_scene


def test_the_demo_prints_its_opening_scene_and_leaves_nothing_behind(tmp_path):
    command = [Path(sys.executable).with_name("grunt-bot"), "demo", "--no-serve"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    scene = done.stdout.partition("scripted dice")[2]
    places = [scene.index(words) for words in ("Hubris!", "(prayer)", "Rite", "Madness check")]
    assert places == sorted(places)
    assert (done.stderr, list(tmp_path.iterdir())) == ("", [])


async def test_after_the_opening_scene_the_dice_are_real_and_the_gm_is_one():
    async with stage() as table:
        await opening_scene(table)
        assert not table.dice.faces
        board = table.channel.history()[-1]
        await table.players[0].click(board, label="Attack")
        assert "**Private Ed** → Raider 1" in table.channel.history()[-1].embeds[0].description
        call = await table.gm.slash(table.channel, "gm call", ability="wit")
        await table.players[1].click(call.response, label="Roll")
        assert "d6 →" in call.response.embeds[0].description
