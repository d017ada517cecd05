"""What Explain and the rite's question say, against plain playing."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules import READY_MADE, Character, Settings
from rules.advice import advice_for, doom_after_the_rite
from rules.battle.join_and_end import join, see_the_end
from rules.berserk import nightfall, rite
from rules.character import Armour, Weapon
from rules.dice import SeededDice
from rules.scores import ABILITIES, Score


def hero(abilities, weapon=3, armour=1):
    scores = dict(zip(ABILITIES, map(int, abilities.replace(" ", "")), strict=True))
    gear = {"weapons": (Weapon("Weapon", weapon, "skilled"),), "armour": Armour("Armour", armour)}
    return Character(**scores, **gear)


@pytest.mark.parametrize(
    ("character", "move", "terrifies"),
    [
        # The heroes whom tests/rules/test_plans.py shows to do better by these moves.
        (hero("122 535 551"), "feat", False),
        (hero("126 333 333", weapon=1, armour=4), "shield", False),
        (READY_MADE["Alexander"], "attack", True),
        (READY_MADE["Eteus"], "attack", False),
    ],
)
def test_the_move_that_suits_a_hero(character, move, terrifies):
    advice = advice_for(character)
    assert (advice.move, advice.should_terrify) == (move, terrifies)


def test_body_5_hits_one_time_in_four():
    advice = advice_for(hero("122 535 551"))
    assert (advice.chances[Score.BODY], advice.to_hit) == (Fraction(1, 4), Fraction(7, 16))
    assert advice.worst == [Score.STRENGTH, Score.ESOTERIC]
    assert advice.chances[Score.STRENGTH] == Fraction(1, 3)  # by prayer


def test_a_sane_hero_is_doomed_in_a_day_only_by_the_shadow_and_two_sixes():
    assert doom_after_the_rite(READY_MADE["Eteus"], 3, Settings())[0] == Fraction(1, 2 * 6 * 6)


@pytest.mark.parametrize(
    ("fields", "settings"),
    [
        ({}, Settings()),
        ({"madness": 3, "esoteric": 1, "barbarian": True}, Settings(seventh_point="six")),
        ({"fear": 17, "esoteric": 2}, Settings()),
    ],
)
def test_the_rites_odds_are_those_of_playing_three_days(fields, settings):
    start, dice, doomed = replace(READY_MADE["Eteus"], **fields), SeededDice(1), [0, 0, 0]
    for _ in range(3000):
        each = rite(start).character
        for day in range(3):
            each = join(each).character
            if not each.doomed:
                each = see_the_end(each, dice, settings).character
            if not each.doomed:
                each = nightfall(each, dice).character
            doomed[day] += each.doomed
    exact = doom_after_the_rite(start, 3, settings)
    assert [count / 3000 for count in doomed] == pytest.approx(list(map(float, exact)), abs=0.025)
