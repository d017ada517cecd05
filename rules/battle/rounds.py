"""Rounds: whom a foe goes for, and when the fighting is over. This is a house rule."""

from collections import Counter
from collections.abc import Sequence

from rules.battle.fighter import Fighter


def foes_target(
    standing: Sequence[int], aim: int | None, latest_attacker: int | None, attacked: Counter[int]
) -> int | None:
    """Heroes are ids, in the order of joining. `attacked` counts foes' attacks in this round."""
    for hero in (aim, latest_attacker):
        if hero in standing:
            return hero
    return min(standing, key=attacked.__getitem__, default=None)


def is_decided(fighters: Sequence[Fighter], *, duel: bool) -> bool:
    """Whether no new round comes. A side that has not arrived yet has not lost."""
    heroes = [each.standing for each in fighters if not each.character.is_foe]
    foes = [each.standing for each in fighters if each.character.is_foe]
    if heroes and not any(heroes):
        return True
    if duel:
        return len(fighters) > 1 and sum(heroes + foes) <= 1
    return bool(foes) and not any(foes)
