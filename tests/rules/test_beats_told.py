"""The worked cases pin the sheet that results. These pin what is told on the way."""

from dataclasses import FrozenInstanceError, replace

import pytest

from rules import READY_MADE, Score, ScriptedDice, Settings, berserk, check, pray
from rules import beats as b
from rules.action import may_burn
from rules.battle import join_and_end
from rules.battle.damage import heal
from rules.creation import prelude, roll_hero
from rules.dice import Die, Roll
from rules.free_dice import Term, Throw
from tests.strategies import SeededDice

ED = READY_MADE["Private Ed"]


@pytest.mark.parametrize(
    ("fields", "score", "faces", "told"),
    [
        ({}, "body", [1], []),
        ({}, "wit", [1], []),
        ({"boost": 2}, "body", [1], [b.Boosted(2)]),
        ({"boost": 2}, "wit", [1], [b.Faded("boost")]),
        ({"jinxed": True}, "wit", [6], [b.Faded("jinx")]),
        ({"jinxed": True}, "wit", [1, 1], [b.Rerolled("jinx")]),
        ({"blessings": 1}, "wit", [1], [b.Faded("blessing")]),
        ({"fear": 17}, "mind", [20], [b.ManiaRaised(Score.FEAR, 18)]),
        ({"fear": 18}, "mind", [20], [b.ManiaOverflowed(Score.FEAR, 1)]),
    ],
)
def test_what_an_action_tells_besides_its_dice(fields, score, faces, told):
    outcome = check(replace(ED, **fields), score, ScriptedDice(faces))
    assert [beat for beat in outcome.beats if not isinstance(beat, b.DieBeat)] == told


@pytest.mark.parametrize(
    ("face", "heard", "overreach"), [(1, True, 0), (6, True, 0), (2, False, 1), (5, False, 4)]
)
def test_a_prayers_die(face, heard, overreach):
    roll = pray(replace(ED, saved=1), Score.SOCIAL, ScriptedDice([face])).roll
    assert roll == Roll(6, face, Score.SOCIAL, 1, heard, 0, overreach)


@pytest.mark.parametrize(
    ("fields", "faces", "offered"),
    [
        ({}, [6], False),
        ({"saved": 1}, [6], True),
        ({"saved": 1}, [1], False),
        ({"blessings": 1}, [6, 6], False),
        ({"blessings": 2}, [6, 6], True),
    ],
)
def test_when_a_burn_is_on_offer(fields, faces, offered):
    outcome = check(replace(ED, **fields), Score.WIT, ScriptedDice(faces))
    assert may_burn(outcome.character, outcome.roll) is offered


def test_a_birth_and_a_first_surge_roll_d6s():
    dice = SeededDice(1)
    assert b.dice_in(roll_hero("Ed", dice).beats) == [Die(6, face) for _, face in dice.rolled]
    surge = check(ED, Score.KIT, ScriptedDice([6, 1], then=dice)).beats[-1]
    assert {surge.die.sides, *(sides for sides, _ in dice.rolled)} == {6}


@pytest.mark.parametrize(("faces", "curses"), [([1, 6], 1), ([20, 1], 0)])
def test_only_the_preludes_d6_curses(faces, curses):
    assert prelude(ED, Score.WIT, ScriptedDice(faces)).character.curses == curses


def test_a_barbarians_second_die_is_told_as_such():
    end = join_and_end.see_the_end(replace(ED, barbarian=True), ScriptedDice([6, 1]), Settings())
    assert [beat.again for beat in end.beats[1:]] == [False, True]


def test_healing_tells_the_wounds_that_went():
    assert heal(replace(ED, wounds=5), 2).beats == (b.Healed(2),)


def test_free_dice_keep_the_highest_and_compare_the_total():
    throw = Throw((Term(1, 2, 6, keep=1), Term(-1, 3)), at_most=2)
    beats = throw.roll(ScriptedDice([1, 5]))
    assert (throw.total(beats), throw.succeeds(beats)) == (2, True)


def test_a_beat_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        b.Boosted(1).amount = 2


def test_only_a_raging_heros_wounds_are_mortal_and_the_death_tells_them():
    hurt = replace(ED, wounds=11)
    assert berserk.mortal_wounds(hurt) == 0
    night = berserk.nightfall(replace(hurt, rage=1), ScriptedDice())
    assert night.beats == (b.RageEnded(), b.Died("wounds", wounds=11, body=9))


@pytest.mark.parametrize(
    ("held", "faces", "told"),
    [
        ({"blessings": 99, "fear": 9}, [6, 4], [b.Capped("blessings", 1, 99)]),
        ({"blessings": 95, "fear": 9}, [6, 4], []),
        ({"curses": 99, "fear": 9}, [6, 6, 14], [b.Capped("curses", 1, 99)]),
    ],
)
def test_what_does_not_fit_on_the_sheet_is_told(held, faces, told):
    hero = replace(ED, kit=6, **held)
    outcome = check(hero, Score.KIT, ScriptedDice(faces))
    assert [beat for beat in outcome.beats if isinstance(beat, b.Capped)] == told
