"""/berserk, and spending growth."""

from bot.play.account import Account, Question, step
from bot.play.finding import Who, actor, find_score
from bot.play.game import writes
from bot.play.refusal import Refusal
from bot.play.table import Table
from rules import berserk
from rules.beats import Doomed


@writes
def rite(table: Table, who: Who, seen: int | None = None) -> Account | Question:
    sheet = actor(table, who)
    table.require_unchanged(sheet, seen)
    outcome = berserk.rite(sheet.character)
    hero = sheet.character
    if seen is None and (Doomed() in outcome.beats or not hero.berserker or hero.raging):
        return Question("rite", sheet, table.latest(sheet))
    return table.record("rite", step(sheet, outcome))


@writes
def fury(table: Table, who: Who, seen: int | None = None) -> Account | Question:
    sheet = actor(table, who)
    table.require_unchanged(sheet, seen)
    outcome = berserk.fury(sheet.character)
    if seen is None and Doomed() in outcome.beats:
        return Question("fury", sheet, table.latest(sheet))
    return table.record("fury", step(sheet, outcome))


@writes
def night(table: Table, who: Who, seen: int | None = None) -> Account | Question:
    sheet = actor(table, who)
    table.require_unchanged(sheet, seen)
    hero = sheet.character
    if seen is None and berserk.awaits_nightfall(hero) and berserk.death_at_nightfall(hero):
        return Question("night", sheet, table.latest(sheet))
    return table.record("night", step(sheet, berserk.nightfall(hero, table.dice)))


@writes
def grow(table: Table, who: Who, ability: str, held: int) -> Account:
    """`held` is the growth that the menu showed, so that a double click spends one."""
    sheet = actor(table, who)
    outcome = berserk.grow(sheet.character, find_score(ability))
    if sheet.character.growth != held:
        raise Refusal(f"That menu is out of date: open /sheet for {sheet.name}'s growth.")
    return table.record("grow", step(sheet, outcome))
