from dataclasses import replace
from fractions import Fraction

import icepool
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import READY_MADE, Edge, Score, ScriptedDice, check
from rules.action import Attempt
from rules.dice import OutOfDice
from rules.odds import action_can_doom, odds
from rules.scores import ABILITIES
from tests.strategies import characters, edges, rule_settings, scores


def standing_die(sides, succeeds, advantages, disadvantages):
    """The die that stands, modelled afresh in icepool."""

    def after(face):
        if succeeds(face) and disadvantages:
            return standing_die(sides, succeeds, advantages, disadvantages - 1)
        if not succeeds(face) and advantages:
            return standing_die(sides, succeeds, advantages - 1, disadvantages)
        return face

    one_each = {succeeds(face): face for face in range(1, sides + 1)}
    follows = {verdict: after(face) for verdict, face in one_each.items()}
    return icepool.d(sides).map(
        lambda face: (
            follows[succeeds(face)] if isinstance(follows[succeeds(face)], icepool.Die) else face
        )
    )


def rerolls(hero, edge):
    return (
        (edge is Edge.ADVANTAGE) + (hero.blessings > 0),
        (edge is Edge.DISADVANTAGE) + hero.jinxed + (hero.curses > 0),
    )


@given(characters(), scores, edges)
def test_a_check_agrees_with_icepool(hero, score, edge):
    sides = 6 if score in ABILITIES else 20
    target = hero.score(score) + (hero.boost if sides == 20 else 0)

    def succeeds(face):
        return face <= target if sides == 6 else face == 1 or (face <= target and face < 19)

    die = standing_die(sides, succeeds, *rerolls(hero, edge))
    found = odds(hero, Attempt(score, edge))
    assert found.success == die.map(succeeds).probability(True)
    assert found.hubris == (die.probability(6) if sides == target == 6 else 0)


@given(characters().filter(lambda hero: hero.social == 1), edges)
def test_a_prayer_agrees_with_icepool(hero, edge):
    die = standing_die(6, lambda face: face in (1, 6), *rerolls(hero, edge))
    found = odds(hero, Attempt(Score.SOCIAL, edge, prayer=True))
    assert (found.success, found.hubris) == (die.probability(1) + die.probability(6), 0)


def test_ed_with_his_tools():
    found = odds(READY_MADE["Private Ed"], Attempt(Score.KIT))
    assert (found.target, found.success, found.hubris) == (6, 1, Fraction(1, 6))


@settings(max_examples=40)
@given(
    characters(blessings=st.just(0), curses=st.just(0), jinxed=st.just(False)),
    scores,
    rule_settings,
)
def test_the_chance_of_doom_is_that_of_playing_every_run_of_dice(hero, score, table):
    def played(faces):
        try:
            doomed = check(hero, score, ScriptedDice(faces), settings=table).character.doomed
        except OutOfDice as wanted:
            return sum(played([*faces, n + 1]) for n in range(wanted.sides)) / wanted.sides
        return Fraction(doomed and not hero.doomed)

    chance = played([])
    assert odds(hero, Attempt(score), table).doom == chance
    assert action_can_doom(hero, Attempt(score), table) is (chance > 0)


def test_from_madness_1_it_takes_two_rare_dice():
    hero = replace(READY_MADE["Alexander in India"], madness=1)
    assert odds(hero, Attempt(Score.ROUT)).doom == Fraction(1, 6 * 20)
