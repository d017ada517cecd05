from fractions import Fraction

import icepool
from hypothesis import given

from rules import READY_MADE, Edge, Score
from rules.action import Attempt
from rules.odds import odds
from rules.scores import ABILITIES
from tests.strategies import characters, edges, scores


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
