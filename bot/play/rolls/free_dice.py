"""/roll."""

from bot.formats.labels import label_of, score_named
from bot.formats.notation import read_dice, write_dice
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import writes
from bot.play.core.refusal import Refusal
from bot.store.kinds import FreeRollDetails
from rules.free_dice import Throw


@writes
def roll(ctx: GameContext, dice: str, *, secret: bool = False) -> EntryView:
    if score := score_named(dice):
        name = label_of(score)
        raise Refusal(f"{name} is a score, and /roll is for free dice: use /check {name}.")
    return record_throw(ctx, *read_dice(dice), secret=secret)


def record_throw(ctx: GameContext, throw: Throw, label: str, *, secret: bool = False) -> EntryView:
    beats = throw.roll(ctx.dice)
    details = FreeRollDetails(
        dice=write_dice(throw), total=throw.total(beats), success=throw.succeeds(beats)
    )
    return ctx.record("roll", free_beats=beats, text=label, details=details, secret=secret)
