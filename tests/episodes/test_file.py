"""The episode file, and `grunt-bot episode check`."""

import pytest

from bot.formats.episode_file.reader import check_file, check_path, read_episode
from bot.formats.unreadable import Unreadable
from rules.action import Edge
from rules.character import Armour, Weapon
from rules.episodes.episode import Casting, Counter, Effects, ForkLine, OfferCheck, OfferResult
from rules.free_dice import Term, Throw
from tests.episodes.files import SALT_ROAD, changed, faults_of
from tests.episodes.table import TOLL, file_of

END = 'end = "victory"'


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
        (TOLL.replace("version = 1", "version = true"), "version: must be 1"),
        (TOLL.replace("version = 1", "version = 1.0"), "version: must be 1"),
        (TOLL.replace("body = 8", "body = 0x" + "f" * 4000), "too long at line"),
        (TOLL.replace("body = 8", "body = 0x" + "f" * 900), "body: must be 54 or less"),
        (TOLL.replace('"stamina"', '"dexterity"'), "use one of body, strength, stamina, agility"),
        (TOLL.replace("blurb =", 'Title = "Again"\nblurb ='), "are one key"),
        ("".join(f"[t{n}]\n" for n in range(50_001)), "50,000 tables"),
        (file_of(a=f"choices = [{'{},' * 2000}]"), "choices: must have 20 or fewer"),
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


def test_an_edge_is_the_rules_own():
    assert read_episode(TOLL).scenes["river"].check.edge is Edge.DISADVANTAGE


def test_the_sample_of_every_key_is_read_as_it_is_written():
    _, episode, warnings = check_file(SALT_ROAD.encode())
    scenes, d6 = episode.scenes, Throw((Term(1, 1, 6),))
    sleep, forage, incense, sword = scenes["camp"].offers
    assert (warnings, episode.if_all_die, episode.body_per_hero) == ((), "crows", {"keeper": 3})
    assert list(episode.counters.items()) == [
        ("day", Counter(name="Day")),
        ("food", Counter(name="Food", start=3, most=10)),
        ("grudge", Counter()),
    ]
    assert episode.scene_keys[:4] == ("gate", "camp", "morning", "hunger")
    assert (scenes["gate"].chapter, scenes["camp"].picks) == ("The road", 1)
    assert scenes["gate"].effects == Effects(items={"Drachmas": Throw((Term(1, 2, 6),))})
    assert sleep.success == OfferResult("", Effects(heal=d6))
    assert forage.check == OfferCheck("wit", "Tracking")
    assert forage.failure == OfferResult("{hero} comes back with thorns.", Effects(wounds=1))
    assert (incense.cost, incense.success.effects) == ({"Drachmas": 3}, Effects(curses=-2, saved=1))
    assert sword.once
    assert sword.success.effects == Effects(
        weapon=Weapon("Notched sword", 4, "skilled"), armour=Armour("Hides", 1)
    )
    assert scenes["morning"].effects == Effects(count={"day": 1, "food": -1}, repeat=True)
    assert scenes["morning"].fork[1].chance == 3
    assert scenes["morning"].fork[2:] == (ForkLine(draw="road"), ForkLine(to="camp"))
    assert episode.decks == {"road": ["ledge", "song"]}
    assert scenes["hunger"].lead == Casting("lowest", "stamina")
    assert scenes["hunger"].effects == Effects(to="lead", lowered="strength")
    assert scenes["rescued"].effects == Effects(to="lead", skill="Climbing", raised="agility")
    assert scenes["song"].effects.mania == {"discord": 1}
    assert scenes["cousins"].effects == Effects(dismiss=("goatherd",), unflag=("famous",))
    assert (scenes["climb"].check.who, scenes["bridge"].choices[0].cost) == (
        "lead",
        {"Drachmas": 12},
    )


LONG = "This line is long enough to have been broken by the edge of an editor"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (f"{LONG}\n   and so runs on.", f"{LONG} and so runs on."),
        (
            "Sing, goddess,\nof the rope.\n\n\nAnd the well.",
            "Sing, goddess,\nof the rope.\n\nAnd the well.",
        ),
        (f"{'a' * 59}\n{'b' * 60}\nc", f"{'a' * 59}\n{'b' * 60} c"),
        *((f"{LONG}\n{next_}", f"{LONG}\n{next_}") for next_ in ("- rope", "* rope", "2. rope")),
        *((f"{LONG}\n{next_}", f"{LONG}\n{next_}") for next_ in ('"No."', "“No.”", "> No.")),
        (f"{LONG}\n*slowly* on", f"{LONG} *slowly* on"),
    ],
)
def test_a_short_line_keeps_its_break_and_so_does_one_before_a_list_or_a_quotation(typed, shown):
    text = changed(file_of(a=END), '"Text."', f'"""\n{typed}\n"""')
    assert check_file(text.encode()).episode.scenes["a"].text == shown


def folder_of(tmp_path, text):
    """The sample in three files, which are written out of order."""
    first, second = text.index("[scenes.gate]"), text.index("[scenes.bridge]")
    parts = {"3-bridge": text[second:], "1-top": text[:first].strip(), "2-road": text[first:second]}
    for name, part in parts.items():
        (tmp_path / f"{name}.toml").write_text(part, "utf-8-sig")
    for stray in ("notes.txt", ".#2-road.toml"):
        (tmp_path / stray).write_text("Not TOML")
    return tmp_path


def test_a_folder_is_read_as_one_file_in_the_order_of_its_names(tmp_path):
    text, episode, _ = check_path(folder_of(tmp_path, SALT_ROAD))
    whole = list(read_episode(SALT_ROAD).scenes.items())
    assert list(episode.scenes.items()) == whole == list(read_episode(text).scenes.items())


@pytest.mark.parametrize(
    ("right", "typed", "words"),
    [
        ('lose = "back"', 'lose = "bak"', "3-bridge.toml: Scene “fight”, battle lose"),
        ("start = 3", "start = 30", "1-top.toml: Counter “food”, start"),
        ('"The gate"', "The gate", "line 3 of 2-road.toml"),
        ("# no name", "#" * 2**20, "1 MiB"),
    ],
    ids=["scene", "counter", "line", "size"],
)
def test_a_fault_in_a_folder_names_its_file(tmp_path, right, typed, words):
    with pytest.raises(Unreadable, match=words):
        check_path(folder_of(tmp_path, changed(SALT_ROAD, right, typed)))


def test_a_file_may_have_1000_scenes():
    scenes = {f"s{n}": f'next = "s{n + 1}"' for n in range(999)}
    assert len(check_file(file_of(**scenes, s999=END).encode()).episode.scenes) == 1000


def test_the_list_of_faults_stops_at_100():
    faults = faults_of(file_of(**{f"s{n}": 'next = "nowhere"' for n in range(300)}))
    assert (len(faults), faults[-1]) == (
        101,
        "There are more faults than these 100: mend these first.",
    )


async def test_an_upload_with_many_faults_is_refused_in_private_with_all_of_them(room):
    text = file_of(**{f"s{n}": "ned = 1" for n in range(30)})
    before = await room.dump()
    refusal = await room.gm("episode add", file=("bad.toml", text.encode()))
    assert (refusal.private, await room.dump()) == (True, before)
    assert (await refusal.file()).decode().splitlines() == list(faults_of(text))
    await room.refused(room.gm("episode add", file=("big.toml", b"#" * 2**21)), "1 MiB")
