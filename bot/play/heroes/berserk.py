"""/berserk, and spending growth."""

from fractions import Fraction

from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, step
from bot.play.core.game import writes
from bot.play.core.lookup import CharacterRef, find_controlled, find_score
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import is_safe_from_night, settings_for
from bot.store.sheets import Sheet
from rules import berserk
from rules.advice import doom_after_the_rite
from rules.beats import Doomed
from rules.scores import Score


class TakeTheRite(Question):
    sheet: Sheet
    # The chance of being doomed within one day of battle, two and three.
    doom: list[Fraction]
    dooms_at_once: bool


class FuryDooms(Question):
    sheet: Sheet


class NightCanKill(Question):
    sheet: Sheet


class GrowthDooms(Question):
    sheet: Sheet
    ability: Score


@may_ask
@writes
def rite(ctx: GameContext, who: CharacterRef) -> EntryView:
    """Rouse a hero by the rite, asking first unless it is a berserker's plain first of the day."""
    sheet = find_controlled(ctx, who)
    hero, settings = sheet.character, settings_for(ctx, sheet)
    outcome = berserk.rite(hero, settings)
    dooms = Doomed() in outcome.beats
    if dooms or not hero.berserker or hero.raging:
        ctx.confirm(TakeTheRite(sheet, doom_after_the_rite(hero, 3, settings), dooms))
    return ctx.record("rite", step(sheet, outcome))


@may_ask
@writes
def fury(ctx: GameContext, who: CharacterRef) -> EntryView:
    """Let the fury take a berserker, asking first if it dooms."""
    sheet = find_controlled(ctx, who)
    outcome = berserk.fury(sheet.character, settings_for(ctx, sheet))
    if Doomed() in outcome.beats:
        ctx.confirm(FuryDooms(sheet))
    return ctx.record("fury", step(sheet, outcome))


@may_ask
@writes
def night(ctx: GameContext, who: CharacterRef) -> EntryView:
    """Let night fall on one hero, asking first if it kills or can doom."""
    sheet = find_controlled(ctx, who)
    hero = sheet.character
    if is_safe_from_night(ctx, sheet):
        raise Refusal(f"{sheet.name} is in a battle in which nobody dies: night comes after it.")
    is_grave = berserk.death_at_nightfall(hero) or berserk.night_can_doom(hero)
    if berserk.awaits_nightfall(hero) and is_grave:
        ctx.confirm(NightCanKill(sheet))
    return ctx.record("night", step(sheet, berserk.nightfall(hero, ctx.dice)))


@may_ask
@writes
def grow(ctx: GameContext, who: CharacterRef, ability: str, held: int) -> EntryView:
    """Spend one growth, if the hero still has the `held` that the menu showed."""
    sheet, score = find_controlled(ctx, who), find_score(ability)
    outcome = berserk.grow(sheet.character, score, settings_for(ctx, sheet))
    if sheet.character.growth != held:
        raise Refusal(f"That menu is out of date: open /sheet for {sheet.name}'s growth.")
    if Doomed() in outcome.beats:
        ctx.confirm(GrowthDooms(sheet, score))
    return ctx.record("grow", step(sheet, outcome))
