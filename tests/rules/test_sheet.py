from dataclasses import asdict, replace

import pytest

from rules import (
    READY_MADE,
    Character,
    Forbidden,
    RealDice,
    Score,
    ScriptedDice,
    berserk,
    gm_overrides,
)
from rules import beats as b
from rules.character import BOUNDS
from rules.creation import make_foe, prelude, roll_hero, swap
from rules.scores import ABILITIES, MANIAS

ED = READY_MADE["Private Ed"]


def test_ready_made_heroes():
    assert {
        name: [hero.score(score) for score in (*ABILITIES, *MANIAS, Score.PATHOS)] + [hero.deeds]
        for name, hero in READY_MADE.items()
    } == {
        "Alexander": [4, 6, 5, 4, 6, 6, 6, 6, 6, 6, 7, 9, 13, 1],
        "Alexander in India": [4, 6, 5, 4, 6, 6, 6, 6, 6, 18, 18, 18, 22, 100],
        "Private Ed": [3, 3, 3, 4, 6, 4, 2, 1, 3, 0, 5, 0, 5, 0],
        "Eteus": [4, 4, 5, 4, 2, 3, 4, 2, 3, 4, 1, 1, 8, 0],
        "Achilles": [6, 6, 6, 6, 4, 4, 6, 3, 3, 18, 15, 3, 12, 0],
    }


def test_a_new_hero_takes_the_dice_in_order_and_may_swap_within_one_pillar():
    hero = roll_hero("Private Ed", ScriptedDice([3, 3, 3, 4, 6, 4, 2, 1, 3])).character
    assert hero == replace(ED, weapons=())
    assert swap(hero, Score.MIND, Score.KIT, Score.WIT).character == replace(hero, kit=4, wit=6)
    with pytest.raises(Forbidden):
        swap(hero, Score.BODY, Score.KIT, Score.WIT)


def test_a_foes_pillars_are_spread_and_checked_at_18_at_most():
    giant = make_foe("Giant", 53, 4, 9, pathos=2)
    assert [giant.score(ability) for ability in ABILITIES] == [18, 18, 17, 2, 1, 1, 3, 3, 3]
    assert (giant.score(Score.BODY), giant.hit_points, giant.discord) == (18, 53, 18)
    assert giant.score(Score.PATHOS) == 2


def test_rage_lifts_body_to_18_at_most_and_hit_points_without_a_ceiling():
    raging = berserk.rite(READY_MADE["Alexander"]).character
    assert (raging.score(Score.BODY), raging.hit_points) == (18, 27)


def test_no_growth_is_earned_with_nothing_left_to_raise():
    paragon = replace(READY_MADE["Alexander"], strength=6, agility=6, rage=1, madness=3)
    assert berserk.nightfall(paragon, ScriptedDice([1])).character.growth == 0


def test_the_prelude_takes_the_first_highest_pillar_and_is_closed_to_the_raging():
    assert prelude(Character(), Score.WIT, ScriptedDice([1, 1])).beats[0].die.score is Score.BODY
    with pytest.raises(Forbidden):
        prelude(Character(rage=1), Score.WIT, ScriptedDice([1, 1]))


@pytest.mark.parametrize(
    ("fields", "what", "amount", "expected"),
    [
        ({"blessings": 98}, "blessings", 5, {"blessings": 99}),
        ({"curses": 2}, "curses", -5, {"curses": 0}),
        ({"deeds": 9990}, "deeds", 99, {"deeds": 9999}),
        ({"fear": 18}, "fear", 1, {"madness": 1}),
        ({"pathos_earned": 9990}, "pathos", 99, {"pathos_earned": 9999}),
        ({}, "fear", 13, {"fear": 18}),
        ({}, "fear", 40, {"fear": 18, "madness": 1}),
        ({"kind": "foe"}, "fear", 40, {"fear": 18}),
        ({}, "fear", -9, {"fear": 0}),
        ({}, "pathos", 2, {"pathos_earned": 2}),
        ({}, "pathos", -50, {"pathos_earned": -5}),
        ({"pathos_earned": -9}, "pathos", 1, {"pathos_earned": -4}),
        ({"madness": 5}, "madness", 4, {"madness": 7}),
        ({"madness": 2}, "madness", -4, {"madness": 0}),
    ],
)
def test_adjusting(fields, what, amount, expected):
    hero = replace(ED, **fields)
    assert gm_overrides.adjust(hero, what, amount).character == replace(hero, **expected)


def test_doom_is_told_once():
    assert b.Doomed() in berserk.rite(replace(ED, madness=6)).beats
    assert b.Doomed() not in berserk.rite(replace(ED, madness=7)).beats


def test_a_cure_leaves_the_rage_and_the_madness():
    raging = berserk.rite(ED).character
    assert gm_overrides.mark(raging, "cured").character == replace(raging, berserker=False)


def test_real_dice_show_every_face_and_no_other():
    dice = RealDice()
    assert {dice.roll(6) for _ in range(600)} == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("fields", "state", "expected"),
    [
        ({}, "dead", {"dead": True}),
        ({"dead": True}, "retired", {"retired": True}),
        ({"dead": True, "retired": True}, "alive", {"dead": False, "retired": False}),
        ({}, "barbarian", {"barbarian": True}),
        ({"barbarian": True}, "civilised", {"barbarian": False}),
    ],
)
def test_marking(fields, state, expected):
    hero = replace(ED, **fields)
    assert gm_overrides.mark(hero, state).character == replace(hero, **expected)


def test_nightfall_concerns_only_living_heroes_who_rage_or_are_doomed():
    sheets = [
        {},
        {"rage": 1},
        {"madness": 7},
        {"rage": 1, "dead": True},
        {"rage": 1, "kind": "foe"},
    ]
    concerned = [berserk.awaits_nightfall(replace(ED, **fields)) for fields in sheets]
    assert concerned == [False, True, True, False, False]


def test_one_growth_is_spent_at_a_time():
    assert berserk.grow(replace(ED, growth=3), Score.SOCIAL).character.growth == 2


def test_every_ten_deeds_begun_are_a_point_of_pathos():
    assert [replace(ED, deeds=n).score(Score.PATHOS) for n in (0, 10, 11)] == [5, 6, 7]


def test_a_blank_sheet_is_average_and_holds_nothing():
    blank = {field: value for field, value in asdict(Character()).items() if value}
    assert blank == {"kind": "hero", **dict.fromkeys(ABILITIES, 3)}


def test_bounds():
    ranges = [BOUNDS["foe"][field] for field in ("wit", "madness", "pathos_earned")]
    assert ranges == [(1, 18), (0, 7), (-9999, 9999)]
