"""Sides, moves and nerve: the house rule's worked cases, and what holds in any fight."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from rules import READY_MADE, Forbidden, Score, ScriptedDice
from rules.battle.engine import play
from rules.battle.fight import Fight
from rules.battle.fighter import Fighter, Side
from rules.battle.foes_turn import FoesTurn
from rules.battle.forecast import forecast
from rules.battle.hero_moves import Feat, Flee, Shield, Terrify
from rules.battle.join_and_end import leave_to_fate
from rules.battle.stock_foes import STOCK_FOES
from rules.battle.turns import Attack, NextRound, Pass
from rules.beats import dice_in
from rules.character import Armour
from rules.forbidden import Why
from rules.scores import ABILITIES
from tests.strategies import SeededDice

ETEUS, ED, ALEXANDER = (READY_MADE[name] for name in ("Eteus", "Private Ed", "Alexander"))
RAIDER, CHIEFTAIN = STOCK_FOES["Raider"], STOCK_FOES["Chieftain"]
ALLY = replace(RAIDER, ally=True)


def fight_of(*characters, **fields):
    """They have the ids 1, 2, 3 and so on."""
    return Fight(dict(enumerate(map(Fighter, characters), 1)), **fields)


def played(fight, *moves, dice=()):
    """Exactly these dice must be rolled."""
    scripted = ScriptedDice(dice)
    for move in moves:
        fight = play(fight, move, scripted).fight
    assert not scripted.faces
    return fight


def wounds(fight):
    return [each.character.wounds for each in fight.fighters.values()]


def why_not(fight, move):
    with pytest.raises(Forbidden) as forbidden:
        play(fight, move, ScriptedDice())
    return forbidden.value.why


def test_a_shield_draws_the_attacks_and_blunts_them():
    fight = played(
        fight_of(ETEUS, ED, RAIDER, RAIDER), Shield(1, 2), FoesTurn(), dice=[4, 15, 2, 3]
    )
    assert wounds(fight) == [2, 0, 0, 0]


def test_a_feat_with_hubris_opens_an_enemy_and_costs_it_its_turn():
    moves = Feat(2, 3, Score.KIT), Attack(1), FoesTurn()
    fight = played(fight_of(ETEUS, ED, CHIEFTAIN), *moves, dice=[6, 2, 10])
    assert (fight.fighters[2].character.blessings, wounds(fight), fight.round) == (3, [0, 0, 5], 2)
    assert why_not(fight, Feat(1, 3, Score.WIT)) is Why.LOST_ITS_TURN
    fight = played(fight, Attack(1), FoesTurn(), dice=[10, 20, 20])
    assert wounds(fight) == [0, 0, 5]  # its guard is back
    assert why_not(fight, Feat(2, 3, Score.KIT)) is Why.FEAT_USED
    assert played(fight, Feat(2, 3, Score.WIT), dice=[1]).fighters[3].stance.reeling


def test_terror_and_then_the_test_of_nerve():
    fight = fight_of(ALEXANDER, RAIDER, RAIDER, RAIDER)
    fight = played(fight, Terrify(1), FoesTurn(), dice=[7, 3, 4, 6, 2, 12])
    assert [each.withdrawn for each in fight.fighters.values()] == [None, None, "fled", "fled"]
    assert why_not(fight, Terrify(1)) is Why.TERRIFIED
    assert played(fight, FoesTurn(), dice=[12]).standing() == [1, 2]  # no second test


def test_the_press():
    fight = played(fight_of(ETEUS, *[RAIDER] * 5), FoesTurn(), dice=[12, 13, 14])
    assert fight.waiting == [1]


def test_an_ally_strikes_first_and_the_last_enemy_runs():
    fight = fight_of(ETEUS, ALLY, replace(RAIDER, wounds=5), RAIDER)
    fight = played(fight, FoesTurn(), dice=[2, 5])
    assert (fight.fighters[3].character.down, fight.fighters[4].withdrawn) == (True, "fled")
    assert fight.winner is Side.HEROES


@pytest.mark.parametrize(
    ("held", "dice", "after"), [(True, [5, 4], (12, False)), (False, [5], (20, True))]
)
def test_deaths_door_by_the_dice(held, dice, after):
    scripted = ScriptedDice(dice)
    hero = leave_to_fate(replace(ETEUS, wounds=20), scripted, field_is_held=held).character
    assert ((hero.wounds, hero.dead), list(scripted.faces)) == (after, [])


def test_the_first_to_have_joined_covers_and_one_who_shields_is_not_covered():
    fight = played(fight_of(ETEUS, ALEXANDER, ED, RAIDER), Shield(2, 3), Shield(1, 3))
    assert fight.covers() == {3: 1}
    assert played(fight, Shield(3, 3)).covers() == {}


def test_a_shield_lasts_until_the_next_turn_and_cancels_a_skill():
    fight = played(fight_of(ETEUS, ED, CHIEFTAIN), Shield(1, 2), NextRound())
    assert wounds(played(fight, Attack(3, 2), dice=[10])) == [1, 0, 0]
    assert played(fight, Pass((1,))).covers() == {}


def test_the_fight_is_lost_whatever_allies_are_left_but_not_while_heroes_are_awaited():
    fight = played(fight_of(ETEUS, ALLY, RAIDER, called=(9,)), Flee(1), dice=[5])
    assert (fight.winner, played(fight, Pass((9,))).winner) == (None, Side.ENEMIES)


def test_a_feat_on_a_1_is_a_prayer_and_a_flight_is_not():
    fight = fight_of(replace(ED, agility=1), RAIDER)
    assert played(fight, Feat(1, 2, Score.AGILITY), dice=[6]).fighters[2].stance.reeling
    assert played(fight, Flee(1), dice=[6]).fighters[1].standing


def test_a_duel_is_won_by_the_last_one_standing():
    duel = fight_of(ETEUS, ED, duel=True)
    assert why_not(duel, Shield(1, 2)) is Why.NOT_A_FRIEND
    assert why_not(duel, Feat(1, 2, Score.WIT)) is Why.NOT_AN_ENEMY
    assert why_not(duel, Terrify(1)) is Why.NO_ENEMY
    assert played(duel, Shield(1, 1), Flee(2), dice=[1]).champion == 1


def test_fearless_and_named_battles_have_no_nerve_and_named_ones_no_press_or_moves():
    shaken = (ETEUS, replace(RAIDER, wounds=9), RAIDER)
    assert why_not(fight_of(*shaken, fearless=True), Terrify(1)) is Why.FEARLESS
    assert played(fight_of(*shaken, fearless=True), FoesTurn(), dice=[12]).standing() == [1, 3]
    named = fight_of(*shaken, *[replace(RAIDER, wounds=9), RAIDER] * 3, named=True)
    assert played(named, FoesTurn(), dice=[12] * 4).waiting == [1]
    assert why_not(named, Shield(1, 1)) is Why.DAMAGE_IS_NAMED


def any_move(draw, fight):
    hero, anyone = draw.randint(1, 3), draw.choice(list(fight.fighters))
    return draw.choice(
        [
            *[Attack(hero), Shield(hero, draw.randint(1, 4)), FoesTurn()] * 2,
            *[Feat(hero, anyone, draw.choice(ABILITIES))] * 2,
            *[Terrify(hero), Pass((hero,)), draw.choice([Flee(hero), NextRound()])],
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_what_holds_in_any_fight(seed):
    draw, dice = random.Random(seed), SeededDice(seed)
    fight = fight_of(
        ETEUS, ED, ALEXANDER, ALLY, *draw.choices(list(STOCK_FOES.values()), k=seed % 14 + 1)
    )
    told, tests_of_nerve = [], 0
    for _ in range(80):
        before, move = fight, any_move(draw, fight)
        with suppress(Forbidden):
            fight, events = play(fight, move, dice)
            told += [d for event, _ in events for _, beats in event.parts for d in dice_in(beats)]
            tests_of_nerve += sum(event.kind == "nerve" for event, _ in events)
            attacks = [event for event, _ in events if event.kind == "attack"]
            assert max(Counter(each.target for each in attacks).values(), default=0) <= 3
            for (event, _), then in zip(events, [before, *(f for _, f in events)], strict=False):
                if event in attacks:
                    by, target = then.fighters[event.parts[0][0]], then.fighters[event.target]
                    assert (by.standing, target.standing, by.stance.reeling) == (True, True, False)
                    assert by.side is not target.side
                    assert event.target not in then.covers()
                    assert event.parts[0][0] not in then.acted
    assert [(die.sides, die.face) for die in told] == dice.rolled
    assert tests_of_nerve <= 1


def test_a_forecast_that_cannot_end_is_no_win_and_is_cut_short():
    wall = {"armour": Armour("Wall", 9), "agility": 6, "weapons": ()}
    ogre = replace(RAIDER, strength=18, stamina=18, animism=6, **wall)
    found = forecast(fight_of(*[replace(ED, **wall)] * 20, *[ogre] * 20), SeededDice(1))
    assert (found.wins, found.stalemates > 0) == (0, True)
    assert found.plays < 400
