"""The house rule of blows and rounds: its worked cases, and what holds of every attack."""

from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules import Character, Forbidden, Score, ScriptedDice
from rules.action import Edge
from rules.battle.blows import attack, attack_attempt, mean_damage
from rules.battle.fight import Fight
from rules.battle.fighter import Fighter, Side, Stance
from rules.beats import MadeTheDifference, dice_in, last_roll
from rules.character import Armour, Weapon
from rules.gear import combined
from tests.strategies import SeededDice, characters, edges, seeds

BODY_13 = Character(strength=4, stamina=4, agility=5)


def armed(character, damage, skill=None, **stance):
    return Fighter(replace(character, weapons=(Weapon("Spear", damage, skill),)), Stance(**stance))


def play(attacker, target, *faces, edge=None):
    dice = ScriptedDice(faces)
    outcomes = attack(attacker, target, attack_attempt(attacker.character, edge), dice)
    assert not dice.faces
    return outcomes


def test_a_skilled_spear_rerolls_its_miss():
    _, struck = play(armed(BODY_13, 3, "skilled"), Fighter(Character()), 17, 8)
    assert struck.character.wounds == 5


@pytest.mark.parametrize(("face", "wounds"), [(6, 0), (1, 10)])
def test_guard_stops_a_club_unless_a_miracle_finds_the_gap(face, wounds):
    target = Fighter(Character(agility=5, armour=Armour("Shield and helmet", 2)))
    _, struck = play(armed(Character(), 2), target, face)
    assert struck.character.wounds == wounds


def test_rage_and_rout_add_and_agility_counts_up_to_six():
    berserker = replace(BODY_13, animism=4, madness=2, rage=1, rout=4)
    beast = Character(kind="foe", strength=9, stamina=9, agility=12)
    striker, struck = play(armed(berserker, 3, invoked=Score.ROUT), Fighter(beast), 10)
    assert (struck.character.wounds, striker.stance.spent, striker.character.rout) == (10, True, 4)


def test_fear_tells_when_it_keeps_a_hero_standing():
    hero = Fighter(Character(wounds=5, fear=2), Stance(invoked=Score.FEAR))
    _, struck = play(armed(Character(kind="foe"), 3), hero, 4)
    assert (struck.character.hit_points, struck.character.fear) == (1, 3)
    assert MadeTheDifference(Score.FEAR) in struck.beats


def test_a_blow_of_nothing_still_spends_rout_and_fear():
    target = Fighter(Character(armour=Armour("Wall", 9), fear=1), Stance(invoked=Score.FEAR))
    striker, struck = play(armed(Character(rout=1), 0, invoked=Score.ROUT), target, 9)
    assert (struck.character.wounds, striker.stance.spent, struck.stance.spent) == (0, True, True)


def test_a_foe_burns_one_saved_advantage_once():
    [missed] = play(Fighter(Character(kind="foe", saved=3)), Fighter(Character()), 15, 16)
    assert missed.character.saved == 2


@pytest.mark.parametrize(
    ("skill", "edge", "faces"),
    [
        ("skilled", Edge.ADVANTAGE, [15, 15]),
        ("skilled", Edge.DISADVANTAGE, [15]),
        ("skilled", Edge.DISADVANTAGE, [5]),
        ("unskilled", None, [5, 5]),
        (None, Edge.ADVANTAGE, [15, 5]),
    ],
)
def test_an_attack_has_one_edge_at_most(skill, edge, faces):
    striker, *_ = play(armed(Character(), 1, skill), Fighter(Character()), *faces, edge=edge)
    assert [die.face for die in dice_in(striker.beats)] == faces


@given(edges, edges)
def test_edges_combine_in_either_order(first, second):
    assert combined(first, second) == combined(second, first)


@pytest.mark.parametrize(
    "gone",
    [
        Fighter(Character(wounds=9)),
        Fighter(Character(dead=True)),
        Fighter(Character(kind="foe"), Stance(withdrawn="fled")),
    ],
)
def test_only_the_standing_attack_or_are_attacked(gone):
    for pair in ((gone, Fighter(Character())), (Fighter(Character()), gone)):
        with pytest.raises(Forbidden):
            play(*pair)


@given(characters(wounds=st.just(0)), characters("foe", wounds=st.just(0)), seeds)
def test_every_blow_is_the_sum_in_the_rule(hero, foe, seed):
    foe, attacker = replace(foe, armour=Armour("Hides", 1)), armed(hero, 3, "skilled")
    dice = SeededDice(seed)
    striker, *struck = attack(attacker, Fighter(foe), attack_attempt(attacker.character), dice)
    roll = last_roll(striker.beats)
    assert [(die.sides, die.face) for die in dice_in(striker.beats)] == dice.rolled
    assert bool(struck) == roll.success
    assume(struck)
    guard = 0 if roll.face == 1 else min(6, foe.agility) + 1
    rage = hero.madness if hero.rage else 0
    assert struck[0].character == replace(foe, wounds=max(0, roll.margin + 3 + rage - guard))


def test_mean_damage_is_the_mean_over_every_pair_of_dice():
    attacker, target = armed(BODY_13, 3, "skilled"), Fighter(Character(kind="foe"))
    attempt, faces = attack_attempt(attacker.character), range(1, 21)
    pairs = [attack(attacker, target, attempt, ScriptedDice([a, b])) for a in faces for b in faces]
    wounds = sum(struck.character.wounds for _, *hit in pairs for struck in hit)
    assert mean_damage(attacker, target, attempt) * 400 == wounds


@pytest.mark.parametrize(
    ("aim", "attacker", "attacked", "chosen"),
    [
        (3, 2, [3, 3], 3),
        (9, 2, [2], 2),
        (9, 8, [1], 2),
        (None, None, [1, 2, 3], 1),
    ],
)
def test_a_foe_goes_for_its_aim_then_its_attacker_then_the_least_attacked(
    aim, attacker, attacked, chosen
):
    foe = Fighter(Character(kind="foe"), Stance(aim=aim))
    fighters = {**dict.fromkeys([1, 2, 3], Fighter(Character())), 4: foe}
    fight = Fight(fighters, attacked=tuple(attacked), last_attacker={4: attacker})
    assert fight.target_of(4, foe) == chosen


def test_a_side_that_has_not_arrived_has_not_lost():
    hero, fallen = Fighter(Character()), Fighter(Character(wounds=9))
    foe, fled = (
        Fighter(Character(kind="foe")),
        Fighter(Character(kind="foe"), Stance(withdrawn="fled")),
    )
    battles = [[], [hero], [foe], [hero, foe], [hero, fled], [fallen, foe]]
    assert [Fight(dict(enumerate(each))).winner for each in battles] == [None] * 4 + [*Side]
    duels = [[hero], [hero, hero], [hero, fallen]]
    assert [Fight(dict(enumerate(each)), duel=True).is_decided for each in duels] == [
        False,
        False,
        True,
    ]
