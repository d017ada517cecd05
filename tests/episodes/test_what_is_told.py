"""A scene falls on all alike, and its cards say what happened, and why."""

import pytest

from tests.episodes.table import ENDS, battle, begin, file_of, latest, offered, press, scene
from tests.person import plain, raw_text

pytestmark = pytest.mark.usefixtures("heroes")

WON = {"won": ENDS["won"]}
ONE_ROLLS = 'check = { ability = "wit", who = "one", success = "two", failure = "two" }'


def channel(room):
    return "\n".join(plain(raw_text(card)) for card in room.public_cards())


@pytest.mark.parametrize(
    ("way_on", "button", "dice"), [(ONE_ROLLS, "Roll", [2]), ('next = "two"', "Go on", [])]
)
async def test_after_one_players_press_the_next_scene_falls_on_all(room, way_on, button, dice):
    await room.ben.hero(name="Brink", madness=6)
    cleo = room.person()
    await cleo.hero(name="Quiet", madness=2)
    text = file_of(one=way_on, two='effects = { madness = 1, wounds = 2 }\nnext = "won"', **WON)
    await begin(room, text, room.ann, room.ben, cleo)
    await press(room.ann, button, dice)
    assert await room.wounds("Eteus", "Brink", "Quiet") == [2, 2, 2]
    assert ((await room.stored("Quiet")).madness, "Face it" in offered(room)) == (3, True)


async def test_one_who_votes_and_goes_away_outlives_the_night_that_another_chose(room):
    await room.ben.hero(name="Brink", madness=6)
    text = file_of(
        fork='choices = [{ label = "Dark", to = "night" }, { label = "Home", to = "won" }]',
        night='effects = { madness = 1, night = true }\nnext = "won"',
        **WON,
    )
    await begin(room, text, room.ann, room.ben)
    await press(room.ben, "Home")
    await room.ben("hero away")
    await press(room.ann, "Dark")
    brink = await room.stored("Brink")
    assert (await scene(room), brink.dead, brink.madness) == ("night", False, 6)


async def test_a_match_of_ten_exchanges_says_who_won_and_why(room):
    match = 'match = { form = "bout", against = "thug", win = "won", lose = "lost" }'
    await begin(room, file_of(ring=match, **ENDS), room.ann)
    assert offered(room)[0] == "Roll it out"
    await press(room.ann, "Roll it out", dice=[7, 9, *[13, 9] * 9])
    assert await scene(room) == "won"
    assert "Eteus wins, ahead by 6 when the 10 exchanges ran out" in channel(room)


async def test_madness_at_a_battles_end_is_told_with_its_cause(room):
    await room.ann.hero("Eteus", name="Ulf", madness=2)
    await begin(room, battle(), room.ann)
    await press(room.ann, "Attack", dice=[1, 6, 1, 20])
    assert (await room.stored("Ulf")).madness == 3
    assert "Madness 2 → 3, from Death's Shadow" in channel(room)


async def test_a_cure_that_takes_all_madness_does_not_say_that_it_stays(room):
    await room.ann.hero(name="Ulf", berserker=True, madness=4)
    await begin(
        room, file_of(falls='effects = { madness = -7, cure = true }\nend = "victory"'), room.ann
    )
    assert "Madness 4 → 0" in channel(room)
    assert "stays" not in channel(room)


async def test_a_card_tells_what_was_passed_through_its_named_counters_and_its_prices(room):
    text = file_of(
        start='next = "tax"',
        gate="""choices = [
  { label = "Pay", cost = { Coin = 3 }, to = "won" },
  { label = "Beg", cost = { Coin = 2 }, to = "won" },
]
offers = [{ label = "Sing" }, { label = "Howl", if = "is berserker" }]""",
        **WON,
    )
    text += '[counters]\nfood = { name = "Food", start = 4 }\ngrudge = { start = 77 }\n'
    text += '[scenes.tax]\neffects = { items.Coin = 2, count.food = -1 }\nnext = "gate"\n'
    await begin(room, text, room.ann)
    await press(room.ann, "Go on")
    assert all(told in latest(room) for told in ("Coin", "Food 3 (−1)"))
    assert "77" not in latest(room)
    assert offered(room) == ["Beg (2 Coin)", "More"]
    controls = str(room.public_cards()[-1].components)
    assert ("Pay (3 Coin)" in controls, "Sing" in controls, "Howl" in controls) == (
        True,
        True,
        False,
    )
