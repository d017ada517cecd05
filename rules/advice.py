"""What a hero's numbers come to in play, worked out by the same rules that play them."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from typing import Literal

from rules.action import Attempt
from rules.battle.blows import attack_attempt, guard_of, mean_damage
from rules.battle.fighter import Fighter
from rules.battle.join_and_end import join, see_the_end
from rules.battle.stock_foes import STOCK_FOES
from rules.berserk import nightfall, rite
from rules.character import CEILING, Character
from rules.folly import may_pray
from rules.odds import every_outcome, odds
from rules.scores import ABILITIES, MANIAS, Score
from rules.settings import Settings

# What a hero's blows are measured against.
ORDINARY_FOE = STOCK_FOES["Raider"]
# An attack that deals this much on average fells that foe in three turns.
_GOOD_DAMAGE = 3
# That foe's blows seldom get through this.
_GOOD_GUARD = 7
_GOOD_ABILITY = 4
_USEFUL_ROUT = 3


@dataclass(frozen=True, slots=True)
class Advice:
    """Like the sheet, it counts the blessings, curses and the like that are held now."""

    # The chance of each score with a check or, for an ability of 1, with a prayer.
    chances: dict[Score, Fraction]
    to_hit: Fraction
    to_flee: Fraction
    # Of one attack on an ordinary foe, misses included.
    damage: Fraction
    # The highest abilities, and the lowest. With all nine alike, there are none.
    best: list[Score]
    worst: list[Score]
    move: Literal["attack", "shield", "feat"]
    should_terrify: bool


@lru_cache(maxsize=256)  # every page of a sheet shows it
def chance_to_hit(character: Character, *, named: bool = False) -> Fraction:
    """Of the next attack, with the weapon in hand and all that the character holds."""
    return odds(character, attack_attempt(character, named=named)).success


def advice_for(hero: Character, *, named: bool = False) -> Advice:
    """Work out what a living hero does well and badly, and which move suits them."""
    chances = {s: odds(hero, Attempt(s, prayer=may_pray(hero, s))).success for s in Score}
    damage = mean_damage(Fighter(hero), Fighter(ORDINARY_FOE), attack_attempt(hero))
    high, low = max(map(hero.score, ABILITIES)), min(map(hero.score, ABILITIES))
    best = [each for each in ABILITIES if hero.score(each) == high]
    worst = [each for each in ABILITIES if hero.score(each) == low]
    if high == low:
        best, worst = [], []
    move: Literal["attack", "shield", "feat"] = "attack"
    if damage < _GOOD_DAMAGE and guard_of(hero) >= _GOOD_GUARD:
        move = "shield"
    elif damage < _GOOD_DAMAGE and high >= _GOOD_ABILITY:
        move = "feat"
    return Advice(
        chances,
        chance_to_hit(hero, named=named),
        odds(hero, Attempt(Score.AGILITY)).success,
        damage,
        best,
        worst,
        move,
        should_terrify=hero.rout >= _USEFUL_ROUT,
    )


def doom_after_the_rite(hero: Character, days: int, settings: Settings) -> list[Fraction]:
    """The chance of being doomed by each nightfall, with the rite today and one battle a day."""
    heroes = {_all_that_matters(rite(hero, settings).character, days): Fraction(1)}
    # The battles to come are deadly, even if the rite is taken in one that is not.
    settings = Settings(settings.hubris_test, settings.seventh_point)
    doomed = []
    for _ in range(days):
        next_morning: defaultdict[Character, Fraction] = defaultdict(Fraction)
        for each, chance in heroes.items():
            for after, share in _day_of_battle(each, settings):
                next_morning[_all_that_matters(after, days)] += chance * share
        heroes = next_morning
        doomed.append(sum((heroes[each] for each in heroes if each.doomed), Fraction()))
    return doomed


def _all_that_matters(hero: Character, days: int) -> Character:
    """A hero with only what bears on doom, so that heroes who will fare alike are one case."""
    # Only the highest mania can rise, by 1 a day, and it matters only if it can pass 18.
    mania = max(map(hero.score, MANIAS))
    return Character(
        esoteric=hero.esoteric,
        barbarian=hero.barbarian,
        madness=hero.madness,
        berserker=True,
        rage=hero.rage,
        discord=mania if mania > CEILING - days else 0,
    )


@lru_cache(maxsize=256)
def _day_of_battle(hero: Character, settings: Settings) -> list[tuple[Character, Fraction]]:
    """The fury, Death's Shadow and nightfall, with the chance of each way that they can go."""
    hero = join(hero).character
    if hero.doomed:
        return [(hero, Fraction(1))]
    last_success = max(1, hero.discord)
    d20 = [range(1, last_success + 1), range(last_success + 1, 21)]
    evenings: defaultdict[Character, Fraction] = defaultdict(Fraction)
    for evening, chance in every_outcome(partial(see_the_end, hero, settings=settings), d20):
        evenings[evening.character] += chance
    return [
        (night.character, chance * share)
        for evening, chance in evenings.items()
        for night, share in every_outcome(partial(nightfall, evening))
    ]
