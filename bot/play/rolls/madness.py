"""/madness."""

from dataclasses import dataclass
from fractions import Fraction

from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, step
from bot.play.core.game import writes
from bot.play.core.guard import Confirmed, Question, guard_sheet
from bot.play.core.lookup import CharacterRef, find_controlled
from bot.store.sheets import Sheet
from rules.doom import chance_of_doom
from rules.madness import madness_check, require_madness_check


@dataclass(frozen=True, slots=True)
class MadnessQuestion(Question):
    sheet: Sheet
    doom: Fraction
    secret: bool


@writes
def madness(
    ctx: GameContext, who: CharacterRef, *, secret: bool = False, confirmed: Confirmed = None
) -> EntryView | MadnessQuestion:
    sheet = find_controlled(ctx, who)
    hero, settings = sheet.character, ctx.settings
    stamp = guard_sheet(ctx, confirmed, sheet, settings.seventh_point)
    require_madness_check(hero)
    doom = chance_of_doom(hero, lambda dice: madness_check(hero, dice, settings))
    if doom and confirmed is None:
        return MadnessQuestion(stamp, sheet, doom, secret)
    outcome = madness_check(hero, ctx.dice, settings)
    return ctx.record("madness", step(sheet, outcome), secret=secret)
