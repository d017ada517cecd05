"""Damage and healing. The amount is named by the table, or comes from a blow."""

from rules.battle.fighter import Fighter, FighterOutcome, fought
from rules.battle.invocation import reward_invocation
from rules.beats import Fell, Healed, Wounded
from rules.character import Character
from rules.forbidden import Forbidden, Why, require_able_to_fight, require_living
from rules.scores import Score
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import DEFAULTS, Settings


def damage(
    amount: int, target: Fighter, attacker: Fighter | None = None, settings: Settings = DEFAULTS
) -> tuple[FighterOutcome, ...]:
    """What comes of it for the target and then, if there is one, for the attacker."""
    if attacker:
        require_able_to_fight(attacker.character)
    return damage_of_a_hit(amount, target, attacker, settings)


def damage_of_a_hit(
    amount: int, target: Fighter, attacker: Fighter | None, settings: Settings
) -> tuple[FighterOutcome, ...]:
    """Like `damage`, for a blow that was struck already: its attacker may have fallen since."""
    require_living(target.character)
    rage = rout = 0
    if attacker:
        rage = 0
        if attacker.character.raging:
            rage = attacker.character.madness
        rout = attacker.points(Score.ROUT)
    blow = amount + rage + rout
    fear = target.points(Score.FEAR)
    total = max(0, blow - fear)

    struck = Scratchpad(target.character, settings=settings)
    struck.tell(Wounded(amount, rage, rout, fear, total))
    fell = wound(struck, total)
    is_saved_by_fear = total < target.character.hit_points <= blow
    if is_saved_by_fear:
        reward_invocation(struck, Score.FEAR)
    suffered = fought(struck, target.spending(Score.FEAR))
    if attacker is None:
        return (suffered,)

    if attacker.character.dead or not attacker.holds(Score.ROUT):
        return suffered, FighterOutcome(attacker.character, (), attacker.stance)
    striking = Scratchpad(attacker.character, settings=settings)
    if fell:
        reward_invocation(striking, Score.ROUT)
    return suffered, fought(striking, attacker.spending(Score.ROUT))


def wound(pad: Scratchpad, amount: int) -> bool:
    """Add wounds. Returns whether they felled the character."""
    fell = 0 < pad.character.hit_points <= amount
    pad.add("wounds", amount)
    if fell:
        pad.tell(Fell())
    return fell


def spare(hero: Character) -> Outcome:
    """The GM lets a hero at Death's Door live, with 1 hit point once any rage is gone."""
    return heal(hero, hero.wounds - (hero.total(Score.BODY) - 1))


def heal(character: Character, amount: int) -> Outcome:
    """Take wounds away."""
    require_living(character)
    if not character.wounds:
        raise Forbidden(Why.UNHURT, character)
    pad = Scratchpad(character)
    pad.tell(Healed(character.wounds - pad.add("wounds", -amount)))
    return pad.outcome()
