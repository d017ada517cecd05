"""/madness."""

from fractions import Fraction

from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, step
from bot.play.core.game import writes
from bot.play.core.lookup import CharacterRef, find_controlled
from bot.play.core.questions import Question
from bot.store.sheets import Sheet
from rules.doom import chance_of_doom
from rules.madness import madness_check, require_madness_check


class MadnessCanDoom(Question):
    sheet: Sheet
    doom: Fraction


@may_ask
@writes
def madness(ctx: GameContext, who: CharacterRef, *, secret: bool = False) -> EntryView:
    """Make the madness check that a GM has called for, asking first if it can doom."""
    sheet = find_controlled(ctx, who)
    hero, settings = sheet.character, ctx.settings
    require_madness_check(hero)
    if doom := chance_of_doom(hero, lambda dice: madness_check(hero, dice, settings)):
        ctx.confirm(MadnessCanDoom(sheet, doom))
    outcome = madness_check(hero, ctx.dice, settings)
    return ctx.record("madness", step(sheet, outcome), secret=secret)
