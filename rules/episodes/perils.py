"""Nobody dies but by their own press: what can kill or doom a hero waits for Face it."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from rules.battle.damage import spare
from rules.battle.join_and_end import leave_to_fate, meet_deaths_shadow
from rules.beats import Died, RageEnded, Spared
from rules.berserk import awaits_nightfall, death_at_nightfall, nightfall
from rules.character import Character
from rules.dice import Dice, ScriptedDice
from rules.episodes.story import HeroId, Peril, Situation, StoryStep
from rules.gm_overrides import adjust
from rules.madness import check_madness_if_due
from rules.odds import can_doom, chance_of_doom, every_outcome
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import Settings


class Stakes(NamedTuple):
    death: Fraction
    doom: Fraction


def play_peril(hero: Character, peril: Peril, settings: Settings, dice: Dice) -> Outcome:
    """Let a peril fall on a living hero. One that no longer applies does nothing."""
    pad = Scratchpad(hero, dice, settings)
    if peril.kind == "seventh_point" and not hero.doomed:
        return adjust(hero, "madness", 1)
    if peril.kind == "nightfall" and awaits_nightfall(hero):
        return nightfall(hero, dice)
    if peril.kind == "deaths_door" and hero.at_deaths_door:
        return leave_to_fate(hero, dice, field_is_held=peril.field_is_held)
    if peril.kind == "madness_check":
        check_madness_if_due(pad)
    elif peril.kind == "shadow":
        meet_deaths_shadow(pad, peril.mania)
    elif peril.kind == "doom" and hero.doomed:
        pad.set(dead=True)
        pad.tell(Died("doom"))
    return pad.outcome()


def _chance_of_death(hero: Character, peril: Peril, settings: Settings) -> Fraction:
    if peril.kind == "doom":
        return Fraction(hero.doomed)
    if peril.kind == "nightfall":
        return Fraction(death_at_nightfall(hero) is not None)
    if peril.kind == "deaths_door":
        outcomes = every_outcome(partial(play_peril, hero, peril, settings))
        return sum((chance for each, chance in outcomes if each.character.dead), Fraction())
    return Fraction()


@lru_cache(maxsize=64)  # a card asks again at each redraw
def stakes_of(hero: Character, peril: Peril, settings: Settings) -> Stakes:
    """The exact chances that facing a peril kills this hero, and that it dooms him."""
    doom = chance_of_doom(hero, partial(play_peril, hero, peril, settings))
    return Stakes(_chance_of_death(hero, peril, settings), doom)


def is_grave(hero: Character, peril: Peril, settings: Settings) -> bool:
    """Whether a peril has to wait: it is Death's Door, or it can kill or doom this hero."""
    if peril.kind == "deaths_door":
        return hero.at_deaths_door
    if _chance_of_death(hero, peril, settings):
        return True
    return can_doom(hero, partial(play_peril, hero, peril, settings))


def perils_of(now: Situation, who: HeroId) -> list[Peril]:
    """What this hero has still to face, in order."""
    return [peril for peril in now.story.perils if peril.hero == who]


def meet(step: StoryStep, peril: Peril) -> None:
    """Play a peril at once if it is harmless, or else leave it for the hero's player."""
    now, who = step.now, peril.hero
    hero = now.heroes[who]
    # What the first peril brings, such as doom, can make a later one deadly.
    if perils_of(now, who) or is_grave(hero, peril, now.settings):
        step.set_story(replace(now.story, perils=(*now.story.perils, peril)))
    else:
        step.follow(who, play_peril(hero, peril, now.settings, step.dice))


def face(now: Situation, who: HeroId, dice: Dice) -> StoryStep:
    """Play a hero's first peril, and any after it that it leaves harmless."""
    first, *later = perils_of(now, who)
    step = StoryStep(now, dice)
    _clear(step, [who])
    step.follow(who, play_peril(now.heroes[who], first, now.settings, dice))
    if who in step.now.living:
        for peril in later:
            meet(step, peril)
    return step


def spare_heroes(step: StoryStep, heroes: Collection[HeroId]) -> None:
    """Spare these heroes all that they have to face, and leave each at least 1 hit point."""
    for who in step.now.living:
        perils = perils_of(step.now, who)
        if who not in heroes or not perils:
            continue
        hero = step.now.heroes[who]
        step.follow(who, Outcome(hero, (Spared(),)))
        if any(peril.kind == "nightfall" for peril in perils):
            step.follow(who, calm(hero))
        elif hero.at_deaths_door:
            step.follow(who, spare(hero))
    _clear(step, heroes)


def spared(now: Situation, heroes: Collection[HeroId]) -> StoryStep:
    """Go on without these heroes' Face it. No die is rolled."""
    step = StoryStep(now, ScriptedDice())
    spare_heroes(step, heroes)
    return step


def _clear(step: StoryStep, heroes: Collection[HeroId]) -> None:
    story = step.now.story
    others = tuple(peril for peril in story.perils if peril.hero not in heroes)
    if others != story.perils:
        step.set_story(replace(story, perils=others))


def calm(hero: Character) -> Outcome:
    """End any rage with no roll, and leave the hero at least 1 hit point."""
    pad = Scratchpad(hero)
    if hero.raging:
        pad.set(rage=0)
        pad.tell(RageEnded())
    if pad.character.at_deaths_door:
        pad.follow(spare(pad.character))
    return pad.outcome()


def stop(now: Situation) -> StoryStep:
    """End a story or put it aside: all are spared, rage ends, and no die is rolled."""
    step = spared(now, [peril.hero for peril in now.story.perils])
    for who in now.living:
        step.follow(who, calm(step.now.heroes[who]))
    return step
