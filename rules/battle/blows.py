"""An attack and the damage of its blow, which are a house rule, and who felled whom."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.action import Attempt, Edge, act
from rules.battle.damage import damage
from rules.battle.fighter import Fighter, FighterOutcome, require_standing
from rules.beats import Beat, Fell, Struck, Wounded
from rules.character import BEST_ABILITY, Character
from rules.dice import Dice, Roll
from rules.gear import combined, weapon_edge
from rules.odds import odds
from rules.scores import Score
from rules.settings import DEFAULTS, Settings


def attack_attempt(
    attacker: Character,
    edge: Edge | None = None,
    target: Fighter | None = None,
    *,
    named: bool = False,
) -> Attempt:
    """The Body check of an attack. `edge` is the GM's. Where damage is named, gear adds nothing."""
    own = None if named else weapon_edge(attacker)
    shield = None
    if target and target.stance.shielding:
        shield = Edge.DISADVANTAGE
    return _body_check(foes_burns(attacker), edge, own, shield)


@cache
def _body_check(burns: int, *edges: Edge | None) -> Attempt:
    return Attempt(Score.BODY, combined(*edges), burns=burns)


def foes_burns(character: Character) -> int:
    """A foe that fails and holds a saved advantage burns once, unasked."""
    return 1 if character.is_foe and character.saved else 0


def attack(
    attacker: Fighter,
    target: Fighter,
    attempt: Attempt,
    dice: Dice,
    settings: Settings = DEFAULTS,
    *,
    named: bool = False,
) -> tuple[FighterOutcome, ...]:
    """What comes of an attack for the attacker and then, if a blow lands at once, its target."""
    require_standing(attacker)
    require_standing(target)
    action = act(attacker.character, attempt, dice, settings)
    if named or not action.roll.success:
        return (attacker.after(action),)
    attacker = Fighter(action.character, attacker.stance)
    struck, striker = _land(attacker, target, action.roll, settings)
    return FighterOutcome(striker.character, action.beats + striker.beats, striker.stance), struck


def guard_of(character: Character) -> int:
    """What is taken off each blow: Agility, to 6 at most, and armour."""
    armour = 0
    if character.armour:
        armour = character.armour.protection
    return min(BEST_ABILITY, character.agility) + armour


def _land(
    attacker: Fighter, target: Fighter, roll: Roll, settings: Settings = DEFAULTS
) -> tuple[FighterOutcome, FighterOutcome]:
    """What a hit does to its target, and then to its attacker."""
    weapon = attacker.character.weapon
    if roll.miracle or target.stance.unguarded:
        guard = 0
    else:
        guard = guard_of(target.character)
    blow = Struck(roll.margin, weapon.damage if weapon else 0, guard)
    struck, striker = damage(blow.margin + blow.weapon - blow.guard, target, attacker, settings)
    if struck.stance.unguarded:
        stance = replace(struck.stance, unguarded=False)
    else:
        stance = struck.stance
    return FighterOutcome(struck.character, (blow, *struck.beats), stance), striker


def mean_damage(attacker: Fighter, target: Fighter, attempt: Attempt) -> Fraction:
    """The mean damage of one attack, misses included."""
    # Re-rolls leave every face that hits as likely as any other.
    rolls = (attempt.read(attacker.character, face) for face in range(1, 21))
    wounds = [
        _land(attacker, target, roll)[0].character.wounds - target.character.wounds
        for roll in rolls
        if roll.success
    ]
    return odds(attacker.character, attempt).success * Fraction(sum(wounds), len(wounds))


class Blow(NamedTuple):
    # None if nobody was named as having dealt it.
    by: int | None
    target: int
    wounds: int
    felled: bool


def blow_in(parts: Sequence[tuple[int | None, Sequence[Beat]]]) -> Blow | None:
    """The one blow of an attack or of named damage, or a fall that no blow brought."""
    for who, beats in parts:
        wounds = [beat.total for beat in beats if isinstance(beat, Wounded)]
        if who and wounds:
            by = next((other for other, _ in parts if other != who), None)
            return Blow(by, who, sum(wounds), Fell() in beats)
        if who and Fell() in beats:
            return Blow(None, who, 0, felled=True)
    return None


def kills(blows: Iterable[Blow], now: Mapping[int, Character]) -> Counter[int]:
    """Count each one's kills: those whom they were last to fell, if dead or a foe still down."""
    felled_by = {blow.target: blow.by for blow in blows if blow.felled}
    slain = {who for who in felled_by if now[who].dead or (now[who].is_foe and now[who].down)}
    return Counter(by for who, by in felled_by.items() if by and who in slain)
