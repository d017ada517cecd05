"""Readying a hero who has just joined: a weapon for the unarmed, and a skill for one with none."""

from dataclasses import replace
from typing import NamedTuple

from bot.play.core.context import GameContext
from bot.play.core.entry_view import Step
from bot.play.core.game import writes
from bot.play.core.refusal import Refusal
from bot.play.episodes.loading import current_scene, own_heroes_in, reloaded
from bot.play.episodes.state import SceneView
from bot.store.sheets import Sheet
from rules.character import Character, Weapon
from rules.gear import WEAPONS

PLAIN_WEAPONS = ("Spear", "Sword", "Axe")


class Readied(NamedTuple):
    view: SceneView
    hero: Sheet


def weapons_on_offer(view: SceneView, hero: Sheet) -> tuple[str, ...]:
    """The plain weapons, for an unarmed hero in an episode that has a battle."""
    if hero.character.weapons or not view.episode.has_a_battle:
        return ()
    return PLAIN_WEAPONS


def skills_on_offer(view: SceneView, hero: Sheet) -> list[str]:
    """The skills that the episode uses, for a hero who has none."""
    if hero.character.skills:
        return []
    return view.episode.skills


@writes
def take_weapon(ctx: GameContext, number: int, name: str) -> Readied:
    """Arm the caller's unarmed hero."""
    view = current_scene(ctx, number)
    hero = own_heroes_in(ctx, view)[0]
    if name not in weapons_on_offer(view, hero):
        raise Refusal(f"{hero.name} has a weapon already: change it with /gear weapon.")
    weapon = Weapon(name, WEAPONS[name], "skilled")
    return _readied(ctx, view, hero, replace(hero.character, weapons=(weapon,)))


@writes
def take_skill(ctx: GameContext, number: int, place: int) -> Readied:
    """Give the caller's hero, who has no skill, one that the episode uses."""
    view = current_scene(ctx, number)
    hero = own_heroes_in(ctx, view)[0]
    skills = skills_on_offer(view, hero)
    if place not in range(len(skills)):
        raise Refusal(f"{hero.name} has a skill already: see /sheet.")
    return _readied(ctx, view, hero, replace(hero.character, skills=(skills[place],)))


def _readied(ctx: GameContext, view: SceneView, hero: Sheet, after: Character) -> Readied:
    entry = ctx.record("gear", Step(hero, hero.with_character(after)))
    return Readied(reloaded(ctx, view.game), entry.sheet)
