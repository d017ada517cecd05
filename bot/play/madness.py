"""/madness."""

from bot.play.account import Account, Question, step
from bot.play.finding import Who, actor
from bot.play.game import writes
from bot.play.table import Table
from rules.madness import BRINK, madness_check, require_madness_check


@writes
def madness(
    table: Table, who: Who, *, secret: bool = False, seen: int | None = None
) -> Account | Question:
    sheet = actor(table, who)
    table.require_unchanged(sheet, seen)
    require_madness_check(sheet.character)
    if sheet.character.madness == BRINK and seen is None:
        certain = table.settings.seventh_point == "any"
        return Question("madness", sheet, table.latest(sheet), secret, certain=certain)
    outcome = madness_check(sheet.character, table.dice, table.settings)
    return table.record("madness", step(sheet, outcome), secret=secret)
