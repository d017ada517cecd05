"""/roll. In a DM, or through a user's own install, it stores nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.formats.labels import label_of, score_named
from bot.formats.notation import read_rolls, write_dice
from bot.formats.packed_dice import unpack
from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import Game, Move
from bot.play.core.refusal import Refusal
from bot.store.kinds import FreeRoll, FreeRollDetails
from rules.beats import Thrown
from rules.dice import Dice
from rules.free_dice import Throw


@dataclass(frozen=True, slots=True)
class FreeDice:
    throws: Sequence[Throw]
    label: str
    secret: bool
    details: FreeRollDetails
    beats: tuple[Thrown, ...]
    # None where nothing is stored.
    view: EntryView | None = None
    # If it was rolled again: the entry that holds its label.
    labelled_in: int = 0


def roll(dice: str, *, secret: bool = False) -> Move[FreeDice]:
    """Roll dice that belong to no sheet."""

    async def move(game: Game, caller: Caller) -> FreeDice:
        if score := score_named(dice):
            name = label_of(score)
            raise Refusal(f"{name} is a score, and /roll is for free dice: use /check {name}.")
        return await _roll(game, caller, *read_rolls(dice), secret=secret)

    return move


def roll_again(packed: str, label: str, number: int, *, secret: bool) -> Move[FreeDice]:
    """Roll some dice again, under the label that entry `number` has now, or else their card's.

    The label is shown whoever rolls, but stored only for the one who wrote it.
    """

    async def move(game: Game, caller: Caller) -> FreeDice:
        shown, stored = label, ""
        if number:
            first = None
            if caller.in_server:
                first = await game.read(caller, lambda ctx: ctx.store.journal.get(number))
            shown = ""
            if first and first.kind == "roll":
                shown = first.text
            if first and first.user_id == caller.user_id:
                stored = shown
        rolled = await _roll(game, caller, unpack(packed), stored, secret=secret)
        view = rolled.view and replace(rolled.view, text=shown)
        return replace(rolled, label=shown, view=view, labelled_in=number)

    return move


async def _roll(
    game: Game, caller: Caller, throws: Sequence[Throw], label: str, *, secret: bool
) -> FreeDice:
    if not caller.in_server:
        return FreeDice(throws, label, secret, *_throw(throws, game.dice))

    def record(ctx: GameContext) -> FreeDice:
        details, beats = _throw(throws, ctx.dice)
        view = ctx.record("roll", free_beats=beats, text=label, details=details, secret=secret)
        return FreeDice(throws, label, secret, details, beats, view)

    return await game.write(caller, record)


def record_throw(ctx: GameContext, throw: Throw, label: str) -> EntryView:
    """Roll free dice and record them."""
    details, beats = _throw([throw], ctx.dice)
    return ctx.record("roll", free_beats=beats, text=label, details=details)


def _throw(throws: Sequence[Throw], dice: Dice) -> tuple[FreeRollDetails, tuple[Thrown, ...]]:
    results: list[FreeRoll] = []
    beats: list[Thrown] = []
    for throw in throws:
        own = throw.roll(dice)
        results.append(FreeRoll(write_dice(throw), throw.total(own), throw.succeeds(own), len(own)))
        beats += own
    written = ", ".join(dict.fromkeys(each.dice for each in results))
    total = sum(each.total for each in results)
    if len(results) == 1:
        details = FreeRollDetails(dice=written, total=total, success=results[0].success)
    else:
        details = FreeRollDetails(dice=written, total=total, success=None, several=tuple(results))
    return details, tuple(beats)
