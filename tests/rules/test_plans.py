"""Each move is the best one somewhere, and none is everywhere: the house rule's table of plans."""

from dataclasses import replace

import pytest

from rules import READY_MADE, Character
from rules.battle.fight import Fight
from rules.battle.fighter import Fighter, Side
from rules.battle.forecast import always_attack, play_out
from rules.battle.hero_moves import Feat, Shield, Terrify, open_to_a_feat
from rules.battle.join_and_end import join
from rules.battle.stock_foes import STOCK_FOES
from rules.battle.turns import Attack
from rules.character import Armour, Weapon
from rules.copying import amended
from rules.creation import roll_hero, with_base_manias
from rules.dice import SeededDice
from rules.scores import ABILITIES, Score

TRIALS = 600


def armed(hero, weapon=3, armour=1):
    worn = Armour("Armour", armour) if armour else None
    return replace(hero, weapons=(Weapon("Weapon", weapon, "skilled"),), armour=worn)


def of(digits, **fields):
    scores = dict(zip(ABILITIES, map(int, digits.replace(" ", "")), strict=True))
    return with_base_manias(amended(Character(**fields), scores))


def rolled(dice, count):
    return [armed(roll_hero("Rolled", dice).character) for _ in range(count)]


def foes(name, count=1):
    return [STOCK_FOES[name]] * count


FIGHTS = {
    "weakling": lambda d: [
        armed(of("122 535 551")),
        *rolled(d, 1),
        *foes("Chieftain"),
        *foes("Raider"),
    ],
    "host": lambda d: [READY_MADE["Alexander"], *rolled(d, 3), *foes("Spearman", 14)],
    "berserker": lambda _: [
        armed(of("126 333 333"), 1, 4),
        join(armed(of("541 333 431", berserker=True, madness=3), 4, 0)).character,
        *foes("Spearman", 5),
    ],
    "even": lambda d: [*rolled(d, 4), *foes("Spearman", 6)],
}


def try_feats(fight, who):
    hero, enemies = fight.fighters[who], open_to_a_feat(fight)
    unused = [each for each in ABILITIES if each not in hero.stance.feats]
    best = max(unused, key=hero.character.score, default=None)
    if not (enemies and best and hero.character.score(best) >= 4):
        return Attack(who)
    return Feat(
        who, max(enemies, key=lambda e: fight.fighters[e].character.score(Score.BODY)), best
    )


def first_tries_feats(fight, who):
    return try_feats(fight, who) if who == 1 else Attack(who)


def terrify_first(fight, who):
    return (
        Terrify(who)
        if fight.round == 1 and fight.fighters[who].character.rout >= 3
        else Attack(who)
    )


def first_shields_the_next(fight, who):
    others = fight.standing(Side.HEROES)[1:]
    return Shield(who, others[0]) if who == 1 and others else Attack(who)


TABLE = [
    ("weakling", always_attack, 27),
    ("weakling", first_tries_feats, 55),
    ("host", always_attack, 3),
    ("host", terrify_first, 53),
    ("berserker", always_attack, 21),
    ("berserker", first_shields_the_next, 76),
    ("even", always_attack, 50),
    ("even", try_feats, 35),
    ("even", first_shields_the_next, 41),
]


def percent_won(name, plan, trials):
    dice = SeededDice(15)
    fights = (Fight(dict(enumerate(map(Fighter, FIGHTS[name](dice)), 1))) for _ in range(trials))
    return 100 * sum(play_out(each, dice, plan).winner is Side.HEROES for each in fights) / trials


@pytest.mark.parametrize(("name", "plan", "percent"), TABLE)
def test_the_heroes_win_as_often_as_the_table_says(name, plan, percent):
    assert percent_won(name, plan, TRIALS) == pytest.approx(percent, abs=5)
