"""Under `not_deadly` settings nobody is doomed, whatever the move and the dice."""

from dataclasses import replace
from random import Random

import pytest

from rules import READY_MADE, Forbidden, Score, Settings
from rules.battle.engine import play
from rules.battle.fight import Fight
from rules.battle.fighter import Fighter
from rules.battle.foes_turn import FoesTurn
from rules.battle.hero_moves import Feat, Flee, Terrify
from rules.battle.join_and_end import see_the_end
from rules.battle.moves import Contest, Invoke, Join
from rules.battle.stock_foes import STOCK_FOES
from rules.battle.turns import Attack
from rules.dice import ScriptedDice, SeededDice
from rules.scores import ABILITIES, MANIAS
from rules.settings import not_deadly

INDIA = READY_MADE["Alexander in India"]


def after_a_random_battle(seed, settings):
    draw, dice = Random(seed), SeededDice(seed)
    hero = replace(INDIA, madness=draw.choice([5, 6]), berserker=draw.random() < 0.5, esoteric=2)
    fight = Fight({who: Fighter(STOCK_FOES["Lion"]) for who in (2, 3)}, settings)
    fight = play(fight, Join({1: Fighter(hero)}), dice).fight
    for _ in range(12):
        moves = [Attack(1), FoesTurn(), Terrify(1), Flee(1), Contest(1, 2)]
        moves += [Invoke(1, draw.choice(MANIAS)), Feat(1, 2, draw.choice(ABILITIES))]
        try:
            fight = play(fight, draw.choice(moves), dice).fight
        except Forbidden:
            continue
    return see_the_end(fight.fighters[1].character, dice, settings, Score.FEAR).character


@pytest.mark.parametrize("seventh_point", ["any", "six"])
def test_madness_stops_at_6_in_battles_that_would_kill_many(seventh_point):
    deadly = Settings(seventh_point=seventh_point)
    assert sum(after_a_random_battle(seed, deadly).dead for seed in range(100)) > 30
    heroes = [after_a_random_battle(seed, not_deadly(deadly)) for seed in range(100)]
    assert not any(hero.dead or hero.doomed for hero in heroes)


def test_one_who_came_doomed_stays_so_and_lives():
    after = see_the_end(replace(INDIA, madness=7), ScriptedDice(), not_deadly(Settings()))
    assert after.character == replace(INDIA, madness=7, deeds=INDIA.deeds + 1)
