"""/roll."""

from bot.formats.labels import label_of, score_named
from bot.formats.notation import read_dice, write_dice
from bot.play.account import Account
from bot.play.game import writes
from bot.play.refusal import Refusal
from bot.play.table import Table


@writes
def roll(table: Table, dice: str, *, secret: bool = False) -> Account:
    if score := score_named(dice):
        name = label_of(score)
        raise Refusal(f"{name} is a score, and /roll is for free dice: use /check {name}.")
    throw, label = read_dice(dice)
    beats = throw.roll(table.dice)
    asked = {
        "dice": write_dice(throw),
        "total": throw.total(beats),
        "success": throw.succeeds(beats),
    }
    return table.record("roll", loose=beats, text=label, asked=asked, secret=secret)
