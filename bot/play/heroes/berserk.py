"""/berserk, and spending growth."""

from dataclasses import dataclass

from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, step
from bot.play.core.game import writes
from bot.play.core.guard import Confirmed, Question, guard_sheet
from bot.play.core.lookup import CharacterRef, find_controlled, find_score
from bot.play.core.refusal import Refusal
from bot.store.sheets import Sheet
from rules import berserk
from rules.beats import Doomed
from rules.scores import Score


@dataclass(frozen=True, slots=True)
class RiteQuestion(Question):
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class FuryQuestion(Question):
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class NightQuestion(Question):
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class GrowthQuestion(Question):
    sheet: Sheet
    ability: Score


@writes
def rite(
    ctx: GameContext, who: CharacterRef, confirmed: Confirmed = None
) -> EntryView | RiteQuestion:
    sheet = find_controlled(ctx, who)
    stamp = guard_sheet(ctx, confirmed, sheet)
    outcome = berserk.rite(sheet.character)
    hero = sheet.character
    if confirmed is None and (Doomed() in outcome.beats or not hero.berserker or hero.raging):
        return RiteQuestion(stamp, sheet)
    return ctx.record("rite", step(sheet, outcome))


@writes
def fury(
    ctx: GameContext, who: CharacterRef, confirmed: Confirmed = None
) -> EntryView | FuryQuestion:
    sheet = find_controlled(ctx, who)
    stamp = guard_sheet(ctx, confirmed, sheet)
    outcome = berserk.fury(sheet.character)
    if confirmed is None and Doomed() in outcome.beats:
        return FuryQuestion(stamp, sheet)
    return ctx.record("fury", step(sheet, outcome))


@writes
def night(
    ctx: GameContext, who: CharacterRef, confirmed: Confirmed = None
) -> EntryView | NightQuestion:
    sheet = find_controlled(ctx, who)
    stamp = guard_sheet(ctx, confirmed, sheet)
    hero = sheet.character
    asks = confirmed is None and berserk.awaits_nightfall(hero)
    if asks and (berserk.death_at_nightfall(hero) or berserk.night_can_doom(hero)):
        return NightQuestion(stamp, sheet)
    return ctx.record("night", step(sheet, berserk.nightfall(hero, ctx.dice)))


@writes
def grow(
    ctx: GameContext, who: CharacterRef, ability: str, held: int, confirmed: Confirmed = None
) -> EntryView | GrowthQuestion:
    """`held` is the growth that the menu showed, so that a double click spends one."""
    sheet, score = find_controlled(ctx, who), find_score(ability)
    stamp = guard_sheet(ctx, confirmed, sheet)
    outcome = berserk.grow(sheet.character, score)
    if sheet.character.growth != held:
        raise Refusal(f"That menu is out of date: open /sheet for {sheet.name}'s growth.")
    if confirmed is None and Doomed() in outcome.beats:
        return GrowthQuestion(stamp, sheet, score)
    return ctx.record("grow", step(sheet, outcome))
