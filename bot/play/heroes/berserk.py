"""/berserk, and spending growth."""

from dataclasses import dataclass

from bot.play.core.context import Table
from bot.play.core.entry_view import Account, step
from bot.play.core.game import writes
from bot.play.core.guard import Confirmed, Question, guard_sheet
from bot.play.core.lookup import Who, actor, find_score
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
def rite(table: Table, who: Who, confirmed: Confirmed = None) -> Account | RiteQuestion:
    sheet = actor(table, who)
    stamp = guard_sheet(table, confirmed, sheet)
    outcome = berserk.rite(sheet.character)
    hero = sheet.character
    if confirmed is None and (Doomed() in outcome.beats or not hero.berserker or hero.raging):
        return RiteQuestion(stamp, sheet)
    return table.record("rite", step(sheet, outcome))


@writes
def fury(table: Table, who: Who, confirmed: Confirmed = None) -> Account | FuryQuestion:
    sheet = actor(table, who)
    stamp = guard_sheet(table, confirmed, sheet)
    outcome = berserk.fury(sheet.character)
    if confirmed is None and Doomed() in outcome.beats:
        return FuryQuestion(stamp, sheet)
    return table.record("fury", step(sheet, outcome))


@writes
def night(table: Table, who: Who, confirmed: Confirmed = None) -> Account | NightQuestion:
    sheet = actor(table, who)
    stamp = guard_sheet(table, confirmed, sheet)
    hero = sheet.character
    asks = confirmed is None and berserk.awaits_nightfall(hero)
    if asks and (berserk.death_at_nightfall(hero) or berserk.night_can_doom(hero)):
        return NightQuestion(stamp, sheet)
    return table.record("night", step(sheet, berserk.nightfall(hero, table.dice)))


@writes
def grow(
    table: Table, who: Who, ability: str, held: int, confirmed: Confirmed = None
) -> Account | GrowthQuestion:
    """`held` is the growth that the menu showed, so that a double click spends one."""
    sheet, score = actor(table, who), find_score(ability)
    stamp = guard_sheet(table, confirmed, sheet)
    outcome = berserk.grow(sheet.character, score)
    if sheet.character.growth != held:
        raise Refusal(f"That menu is out of date: open /sheet for {sheet.name}'s growth.")
    if confirmed is None and Doomed() in outcome.beats:
        return GrowthQuestion(stamp, sheet, score)
    return table.record("grow", step(sheet, outcome))
