"""`grunt-bot episode check`."""

import json
import multiprocessing
import os
import pickle
import re
from dataclasses import replace

import pytest

from bot.checker import cores
from bot.cli import main
from bot.formats.hero_file import write_hero_file
from bot.formats.typed_sheet.writer import write_typed_sheet
from rules import READY_MADE
from rules.episodes.trials import Party, play_once, record_of
from tests.workshop.stories import CIRCLE, END, NIKON, SALT_ROAD, choices, episode_of, story

ROAD = SALT_ROAD.read_text("utf-8")


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *options):
        (tmp_path / "a.toml").write_text(text, "utf-8")
        code = main(["episode", "check", "a.toml", *options])
        assert multiprocessing.active_children() == []
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def hero_file(tmp_path):
    def write(hero):
        (tmp_path / f"{hero.name}.json").write_bytes(write_hero_file(hero))
        return "--hero", f"{hero.name}.json"

    return write


def test_it_prints_each_partys_figures(check, snapshot):
    text = story(
        'heroes = [1, 2]\n[counters.laps]\n[cast.rat]\nname = "Rat"\nbody = 3\nweapon = 0',
        pit='battle = { enemies = { rat = 1 }, deadly = false, win = "mill", lose = "mill" }',
        mill='effects = { count = { laps = 1 }, repeat = true }\nnext = "wheel"',
        wheel='#\nfork = [{ if = "laps > 9", to = "moon" }, { if = "laps = 3", to = "out" }, '
        '{ to = "mill" }]',
        moon=END,
        out=END,
    )
    code, out, progress = check(text, "--plays", "4")
    assert (code, out, "0/4" in progress) == (0, snapshot, True)


def test_the_json_has_the_shape_that_the_manual_gives(check):
    text = story(
        'heroes = [1, 3]\n[cast.rat]\nname = "Rat"\nbody = 3',
        door='choices = [{ label = "In", to = "out" }, '
        '{ label = "Dig", if = "heroes > 3", to = "pit" }]',
        pit='battle = { enemies = { rat = 1 }, win = "out", lose = "out" }',
        out=END,
    )
    code, out, _ = check(text, "--json", "--plays", "7")
    party = {
        "plays": 7,
        "endings": {"victory": 1, "defeat": 0, "mixed": 0},
        "deaths": 0,
        "scenes": {"door": 1, "pit": 0, "out": 1},
        "battles": {"pit": {"wins": None, "deaths": None}},
        "choices": {
            "door": [
                {"label": "In", "taken": 1, "victory": 1},
                {"label": "Dig", "taken": 0, "victory": None},
            ]
        },
    }
    assert code == 0
    assert json.loads(out) == {"parties": [{"heroes": 1, **party}, {"heroes": 3, **party}]}


def test_a_seed_gives_the_same_figures_on_any_number_of_cores(check, monkeypatch):
    def figures(count, seed):
        monkeypatch.setattr(cores, "_usable_cores", lambda: count)
        return check(ROAD, "--json", "--heroes", "2", "--plays", "65", "--seed", seed)[1]

    assert figures(1, "5") == figures(3, "5") != figures(3, "6")
    assert json.loads(figures(2, "5"))["parties"][0]["plays"] == 65


def test_an_episode_can_be_sent_to_a_worker_that_is_not_forked():
    """As on Windows and macOS."""
    episode = episode_of(ROAD)
    record = record_of(play_once(episode, Party(3), 1, 0))
    assert record_of(play_once(pickle.loads(pickle.dumps(episode)), Party(3), 1, 0)) == record


def test_it_plays_the_heroes_that_it_is_given(check, hero_file, tmp_path):
    (tmp_path / "eteus.txt").write_text(write_typed_sheet(READY_MADE["Eteus"]), "utf-8")
    text = story(
        "heroes = [1, 4]",
        gate='#\nfork = [{ if = "named Nikon", to = "hall" }, { to = "no" }]',
        hall='#\nfork = [{ if = "named Eteus", to = "yes" }, { to = "no" }]',
        yes=END,
        no='end = "defeat"',
    )
    _, out, _ = check(text, *hero_file(NIKON), "--hero", "eteus.txt", "--json", "--plays", "3")
    [party] = json.loads(out)["parties"]
    assert (party["heroes"], party["endings"]["victory"]) == (2, 1)


def test_a_party_that_cannot_play_is_refused_with_the_cause(check, hero_file, tmp_path):
    (tmp_path / "half.json").write_text('{"name": "Half", "strength": 3}')
    for options, cause in (
        (["--heroes", "5"], "is for 1 to 4 heroes, and this party has 5"),
        (hero_file(NIKON) * 5, "is for 1 to 4 heroes, and this party has 5"),
        (hero_file(replace(NIKON, name="Shade", dead=True)), "give a living hero"),
        (["--hero", "none.json"], "none.json cannot be read"),
        (["--hero", "half.json"], "Stamina is missing"),
    ):
        code, out, _ = check(ROAD, *options)
        assert (code, cause in out) == (1, True), out


def test_a_fault_exits_with_1_and_stays_out_of_the_json(check):
    broken = ROAD.replace('to = "bridge"', 'to = "brigde"')
    code, out, _ = check(broken)
    assert (code, "did you mean “bridge”" in out) == (1, True)
    code, out, errors = check(broken, "--json")
    assert (code, out, "did you mean “bridge”" in errors) == (1, "", True)


def test_a_scene_that_is_found_with_no_open_choice_is_a_fault(check):
    toll = (
        'choices = [{ label = "Pay", cost = { Gold = 1 }, to = "over" }, '
        '{ label = "Push", if = "heroes >= 2", to = "over" }]'
    )
    text = story("heroes = [1, 2]", toll=toll, over=END)
    code, out, _ = check(text, "--plays", "3")
    assert (code, "no fault" in out) == (1, False)
    assert "Scene “toll”: every choice was closed or too dear in 3 of 3 plays with 1 hero" in out
    assert check(text, "--plays", "3", "--heroes", "2")[0] == 0


def test_a_story_that_never_ends_is_soon_told_so(check):
    _, out, _ = check(CIRCLE, "--plays", "1000000000")
    assert "never ended" in out
    assert "It went round “mill” and “wheel”" in out


def _die(*_):
    os._exit(1)


def test_a_worker_that_dies_is_reported(check, monkeypatch):
    monkeypatch.setattr(cores, "_play", _die)
    code, out, _ = check(ROAD)
    assert (code, "died" in out) == (1, True)


def test_a_folder_is_read_as_one_file(check, tmp_path, capsys):
    whole = check(ROAD, "--json", "--plays", "5")[1]
    (tmp_path / "road").mkdir()
    head, bridge, tail = ROAD.partition("[scenes.bridge]")
    (tmp_path / "road/2.toml").write_text(bridge + tail, "utf-8")
    (tmp_path / "road/1.toml").write_text(head, "utf-8")
    assert main(["episode", "check", "road", "--json", "--plays", "5"]) == 0
    assert capsys.readouterr().out == whole


def test_a_report_is_written_but_never_over_the_story(check, tmp_path):
    text = story(door=choices("left", "right"), left=END, right=END)
    code, out, _ = check(text, "--plays", "3", "--json", "--report", "a.html")
    assert (code, json.loads(out)["parties"][0]["plays"]) == (0, 3)
    assert "<svg viewBox" in (tmp_path / "a.html").read_text("utf-8")
    for place in ("a.toml", "no/a.html", "."):
        code, out, _ = check(text, "--report", place)
        assert (code, "victory" in out) == (1, False)
    assert (tmp_path / "a.toml").read_text("utf-8") == text


TOLD = """
title = "The ferry"
heroes = [1, 1]
start = "key-bank"
[counters.food]
name = "Food"
start = 3
[counters.secret]
[cast.key-dog]
name = "Argos"
body = 3
[scenes.key-bank]
chapter = "The river"
title = "{hero} at the bank"
text = "There is bread for {food}."
gm = "The ferryman lies."
also = [{ if = "agility >= 4", text = "{hero} could swim." }, { if = "food = 0", text = "Unseen." }]
effects = { items = { Drachmas = 5 }, allies = ["key-dog"] }
choices = [
  { label = "Hire the skiff", cost = { Drachmas = 2 }, to = "key-pass" },
  { label = "Buy the barge", cost = { Drachmas = 50 }, to = "key-pass" },
  { label = "Unseen", if = "food = 0", to = "key-pass" },
]
[scenes.key-pass]
effects = { wounds = 2, count = { food = -1, secret = 1 }, skill = "Rowing" }
next = "key-shore"
[scenes.key-shore]
title = "The far shore"
text = "It is **wet**."
end = "victory"
"""


def test_a_transcript_is_what_the_players_would_have_seen(check, hero_file, snapshot):
    code, out, _ = check(TOLD, "--transcript", *hero_file(NIKON))
    for seen in (
        "Nikon at the bank",
        "bread for 3",
        "Nikon could swim",
        "Argos joins you",
        "(x) Hire the skiff (2 Drachmas)",
        "( ) Buy the barge (50 Drachmas): too dear",
        "HP 10 → 8, learns Rowing, loses 2 Drachmas (now 3)",
        "Food 2 (−1)",
    ):
        assert seen in out
    assert not re.search("key-|secret|Unseen|lies|{", out)
    assert (code, out) == (0, snapshot)


def test_a_transcript_says_why_a_hero_is_cursed_or_dies(check, hero_file):
    text = story(
        "heroes = [1, 1]",
        test='check = { ability = "wit", success = "again", failure = "again" }',
        again='#\nfork = [{ if = "visits < 40", to = "test" }, { to = "mad" }]',
        mad='effects = { madness = 7 }\nnext = "dusk"',
        dusk=f"effects = {{ night = true }}\n{END}",
    )
    _, out, _ = check(text, "--transcript", *hero_file(replace(NIKON, wit=6)))
    assert "Nikon: Hubris! The 6 draws the Furies." in out
    assert "now doomed to die at the next battle's end or nightfall" in out
    assert "The doom of madness 7 has come due" in out


def test_a_transcript_leaves_the_braces_in_a_chapter_and_a_deed_as_the_cards_do(check):
    text = story(ford=f'chapter = "{{hero}} sets out"\neffects.deed = "{{hero}} swam"\n{END}')
    _, out, _ = check(text, "--transcript", "--heroes", "1")
    assert "## {hero} sets out" in out
    assert "A deed: “{hero} swam”" in out


def test_a_transcript_is_fixed_by_the_seed(check):
    told = [check(ROAD, "--transcript", "--heroes", "3", "--seed", seed)[1] for seed in "112"]
    assert told[0] == told[1] != told[2]
