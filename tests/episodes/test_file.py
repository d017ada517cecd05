"""The episode file, and `grunt-bot episode check`."""

from pathlib import Path

import pytest

from bot.formats.episode_file.reader import check_file, read_episode
from bot.formats.unreadable import Unreadable
from rules.character import Armour, Weapon
from tests.episodes.table import TOLL, file_of

SALT_ROAD = (Path(__file__).parents[1] / "fixtures/salt-road.toml").read_text("utf-8")
END = 'end = "victory"'


def gated(second):
    """A scene with two choices, of which the first takes a flag that may not have been set."""
    doors = (f'{{ label = "Door", to = "d", {key} = "key" }}' for key in ("if", second))
    return file_of(
        a='choices = [{ label = "A", to = "b" }, { label = "B", to = "c" }]',
        b='effects = { flags = ["key"] }\nnext = "c"',
        c=f"choices = [{', '.join(doors)}]",
        d=END,
    )


def faults_of(text):
    with pytest.raises(Unreadable) as refused:
        check_file(text if isinstance(text, bytes) else text.encode())
    return refused.value.faults


def test_what_is_left_out_has_its_default():
    episode = check_file(file_of(only=END).encode()).episode
    thug, keeper = episode.cast["thug"], read_episode(TOLL).cast["keeper"]
    assert (episode.heroes, episode.dangers) == ((1, 6), [])
    assert (thug.total("mind"), thug.weapon, thug.armour) == (9, Weapon("Weapon", 2), None)
    assert (keeper.weapon, keeper.armour) == (Weapon("Weapon", 3, "skilled"), Armour("Armour", 1))


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + TOLL.encode(),
        TOLL.replace("\n", "\r\n").encode(),
        TOLL.replace("\n", "\r").encode(),
        TOLL.replace('"stamina"', '"Endurance"').replace('"victory"', '"Victory"').encode(),
    ],
    ids=["bom", "crlf", "cr", "capitals"],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert check_file(saved).episode.scenes == read_episode(TOLL).scenes


def test_every_fault_comes_at_once_by_scene_and_key(snapshot):
    text = TOLL
    for right, wrong in {
        'to = "river"': 'to = "rivre"',
        'unless = "angered"': 'unless = "angerd"',
        '"stamina"': '"stamna"',
        'against = "keeper"': 'against = "keepr"',
        "deadly =": "dedly =",
        "{ raider = 1 }": "{ raider = 9 }",
        "body = 8": 'body = "8"',
        "blurb": "blerb",
        '"Eteus"': '"Eteos"',
        'text = "The road goes on."': f'text = "{"a" * 1501}"',
        'end = "defeat"': 'end = "defeat"\nnext = "bridge"',
    }.items():
        text = text.replace(right, wrong)
    text += '[scenes.attic]\ntitle = "Attic"\nend = "mixed"\n'
    assert faults_of(text) == snapshot


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TOLL.replace('title = "No"', 'title = "No'), "line 46"),
        (TOLL.encode("utf-16"), "not UTF-8"),
        (b" \n", "empty"),
        (b"#" * (2**20 + 1), "1 MiB"),
        ("a." * 100_000 + "a = 1", "too many dots"),
        ("a = " + "[" * 5000, "brackets"),
        (TOLL.replace("version = 1", "version = 2"), "this release"),
        (TOLL.replace("[1, 4]", "[4, 1]"), "the fewest and the most"),
        (file_of(**{f"s{n}": END for n in range(1001)}), "may have 1,000"),
        (file_of(a='next = "b"', b='next = "a"'), "no end can be reached"),
        (file_of(a='battle = { win = "b", lose = "b" }', b=END), "needs enemies"),
        (
            "title = 1\nstart = [1]\nscenes = { a = 1, b = { choices = [1], battle = 2 } }",
            "must be",
        ),
    ],
    ids=lambda each: each[:20] if isinstance(each, str) and len(each) < 80 else "",
)
def test_a_fault_is_named(text, words):
    assert words in " ".join(faults_of(text))


def test_choices_that_always_leave_a_button_are_no_fault():
    assert check_file(gated("unless").encode()).warnings == ()
    warning, _twins = check_file(gated("if").encode()).warnings
    assert "“c”: every choice has a condition" in warning


def test_the_sample_of_every_key_has_no_warning():
    assert check_file(SALT_ROAD.encode()).warnings == ()


async def test_an_upload_with_many_faults_is_refused_in_private_with_all_of_them(room):
    text = file_of(**{f"s{n}": "ned = 1" for n in range(30)})
    before = await room.dump()
    refusal = await room.gm("episode add", file=("bad.toml", text.encode()))
    assert (refusal.private, await room.dump()) == (True, before)
    assert (await refusal.file()).decode().splitlines() == list(faults_of(text))
    await room.refused(room.gm("episode add", file=("big.toml", b"#" * 2**21)), "1 MiB")
