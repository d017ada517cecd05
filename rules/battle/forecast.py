"""The odds of a whole fight, from playing it out many times on the engine."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import median_low

from rules.battle.engine import FightMove, play
from rules.battle.fight import Fight
from rules.battle.fighter import Side
from rules.battle.foes_turn import FoesTurn
from rules.battle.turns import Attack, NextRound
from rules.dice import Dice

PLAYS = 400
MOST_ROUNDS = 50
# A forecast stops early once it has done this much, counting each round as its number of fighters.
_MOST_WORK = 36_000

# What a hero does on his turn.
Plan = Callable[[Fight, int], FightMove]


@dataclass(frozen=True, slots=True)
class Forecast:
    plays: int
    wins: Fraction
    # The share that was not decided in 50 rounds.
    stalemates: Fraction
    # The median number, counting the one under way.
    rounds: int
    # Each hero's chance of ending at Death's Door.
    deaths_door: Mapping[int, Fraction]


def always_attack(_fight: Fight, who: int) -> FightMove:
    """The plan of a forecast."""
    return Attack(who)


def play_out(fight: Fight, dice: Dice, plan: Plan = always_attack) -> Fight:
    """Play until it is decided, or for 50 rounds. In each, the heroes act before the foes."""
    last_round = fight.round + MOST_ROUNDS - 1
    while fight.round <= last_round and not fight.is_decided:
        fight = play(fight, _next_move(fight, plan), dice).fight
    return fight


def _next_move(fight: Fight, plan: Plan) -> FightMove:
    for who, fighter in fight.fighters.items():
        if who not in fight.acted and fighter.standing and not fighter.character.is_foe:
            return plan(fight, who)
    if fight.waiting:
        return FoesTurn()
    return NextRound()


def forecast(fight: Fight, dice: Dice) -> Forecast:
    """Play a fight of heroes against enemies 400 times, or fewer if it is huge."""
    fight = replace(fight, called=())
    heroes = [who for who, each in fight.fighters.items() if not each.character.is_foe]
    winners: Counter[Side | None] = Counter()
    fallen: Counter[int] = Counter()
    rounds: list[int] = []
    while len(rounds) < PLAYS and sum(rounds) * len(fight.fighters) < _MOST_WORK:
        end = play_out(fight, dice)
        winners[end.winner] += 1
        fallen.update(who for who in heroes if end.fighters[who].character.at_deaths_door)
        rounds.append(min(MOST_ROUNDS, end.round - fight.round + 1))
    plays = len(rounds)
    return Forecast(
        plays,
        Fraction(winners[Side.HEROES], plays),
        Fraction(winners[None], plays),
        median_low(rounds),
        {who: Fraction(fallen[who], plays) for who in heroes},
    )
