"""Berserkers: the rite, the fury, nightfall and growth."""

from typing import Literal

from rules.beats import Died, Fell, NightPassed, RageEnded, Roused
from rules.character import BEST_ABILITY, DOOM, MOST_RAGE, Character
from rules.dice import Dice, Die
from rules.forbidden import Forbidden, Why, require_able_to_fight, require_living_hero
from rules.madness import add_madness, deepen_madness, madness_after, runs_amok
from rules.odds import can_doom
from rules.raising import raise_ability
from rules.scores import PILLARS, Score
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import DEFAULTS, Settings


def rite(hero: Character, settings: Settings = DEFAULTS) -> Outcome:
    """Make a hero a berserker, and rouse the rage."""
    _require_fit(hero)
    if hero.rage >= MOST_RAGE:
        raise Forbidden(Why.RAGE_SPENT, hero)
    return _rouse(hero, "rite", settings)


def fury(hero: Character, settings: Settings = DEFAULTS) -> Outcome:
    """Rouse a berserker's rage, which adds a point of madness."""
    _require_fit(hero)
    if not hero.berserker:
        raise Forbidden(Why.NO_BERSERKER, hero)
    if hero.raging:
        raise Forbidden(Why.ALREADY_RAGING, hero)
    return _rouse(hero, "fury", settings)


def _require_fit(hero: Character) -> None:
    require_living_hero(hero)
    require_able_to_fight(hero)


def _rouse(hero: Character, by: Literal["rite", "fury"], settings: Settings) -> Outcome:
    pad = Scratchpad(hero, settings=settings)
    pad.set(berserker=True, rage=hero.rage + 1, prelude_done=True)
    madness = madness_after(pad)
    pad.tell(Roused(by, madness, pad.character.score(Score.BODY), pad.character.hit_points))
    add_madness(pad)
    return pad.outcome()


def awaits_nightfall(character: Character) -> bool:
    """Whether nightfall has anything to settle for this character."""
    return not (character.dead or character.is_foe) and (character.raging or character.doomed)


def death_at_nightfall(hero: Character) -> Died | None:
    """Will this hero die tonight, and of what? Every warning of it comes from here."""
    if hero.doomed:
        return Died("doom")
    if mortal_wounds(hero):
        return Died("wounds", hero.wounds, hero.total(Score.BODY))
    return None


def mortal_wounds(hero: Character) -> int:
    """The wounds that must be healed to see the morning. No healing saves the doomed."""
    if hero.doomed or not hero.raging:
        return 0
    return max(0, hero.wounds - hero.total(Score.BODY))


def falls_at_nightfall(hero: Character) -> bool:
    """Whether the rage alone keeps a hero who will live from Death's Door."""
    return hero.raging and not hero.doomed and hero.wounds == hero.total(Score.BODY)


def night_can_doom(hero: Character) -> bool:
    """Whether tonight's die can bring the seventh point of madness."""
    return awaits_nightfall(hero) and can_doom(hero, lambda dice: nightfall(hero, dice))


def nightfall(hero: Character, dice: Dice) -> Outcome:
    """End the rage, and then bring death, madness or growth."""
    require_living_hero(hero)
    if not awaits_nightfall(hero):
        raise Forbidden(Why.QUIET_NIGHT, hero)
    pad = Scratchpad(hero, dice)
    if hero.raging:
        pad.set(rage=0)
        pad.tell(RageEnded())
    if death := death_at_nightfall(hero):
        pad.set(dead=True)
        pad.tell(death)
    else:
        _pass_the_night(pad)
        if falls_at_nightfall(hero):
            pad.tell(Fell())
    return pad.outcome()


def _pass_the_night(pad: Scratchpad) -> None:
    before = pad.character.madness
    die = Die(6, pad.dice.roll(6))
    if runs_amok(before, die):
        beat = NightPassed(die, "amok", before, DOOM)
    elif die.face > before:
        beat = NightPassed(die, "madness", before, before + 1)
    elif room_to_grow(pad.character):
        beat = NightPassed(die, "growth", before, before)
    else:
        beat = NightPassed(die, "rest", before, before)
    pad.tell(beat)
    if beat.result == "growth":
        pad.gain("growth", 1)
    deepen_madness(pad, beat.after)


def room_to_grow(hero: Character) -> list[Score]:
    """The abilities that growth may raise."""
    abilities = PILLARS[Score.BODY] + PILLARS[Score.SPIRIT]
    return [ability for ability in abilities if hero.score(ability) < BEST_ABILITY]


def grow(hero: Character, ability: Score, settings: Settings = DEFAULTS) -> Outcome:
    """Spend a point of growth on an ability."""
    require_living_hero(hero)
    if not hero.growth:
        raise Forbidden(Why.NO_GROWTH, hero)
    if ability not in room_to_grow(hero):
        raise Forbidden(Why.CANNOT_GROW, hero, ability)
    pad = Scratchpad(hero, settings=settings)
    pad.add("growth", -1)
    raise_ability(pad, ability)
    return pad.outcome()
