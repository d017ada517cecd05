"""The GM's use of a failure."""

from dataclasses import dataclass

from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step, step
from bot.play.core.game import reads, writes
from bot.play.core.lookup import find_in_play
from bot.play.core.refusal import Refusal
from bot.play.core.roster import battle_of, fighter, fighters
from bot.play.rolls.actions import Action, load_action
from bot.store.kinds import OverreachDetails
from bot.store.sheets import LISTED, Sheet
from rules.battle.fighter import side_of
from rules.beats import OverreachUse
from rules.gm_overrides import use_overreach


@dataclass(frozen=True, slots=True)
class OverreachOffer:
    action: Action
    enemies: list[Sheet]


@reads
def offer(ctx: GameContext, number: int) -> OverreachOffer:
    """List what the GM may make of a failure's overreach."""
    action = _unused_overreach(ctx, number)
    failed = action.view.sheet
    battle = battle_of(ctx, failed)
    if battle:
        near = fighters(ctx, battle)
    else:
        near = [sheet for sheet in ctx.store.sheets.with_status(*LISTED) if not sheet.is_cast]
    others = [sheet for sheet in near if sheet.id != failed.id and not sheet.character.dead]
    other_side = [
        sheet for sheet in others if side_of(sheet.character) != side_of(failed.character)
    ]
    # If there is no other side, the boost may go to another hero.
    return OverreachOffer(
        action, [sheet for sheet in other_side or others if fighter(sheet, battle).standing]
    )


@writes
def use(ctx: GameContext, number: int, way: OverreachUse, enemy_id: int = 0) -> EntryView:
    """Turn a failure's overreach into curses, wounds or an enemy's boost."""
    action = _unused_overreach(ctx, number)
    failed = find_in_play(ctx, action.view.sheet.id)
    payer = failed
    if way == "boost":
        payer = find_in_play(ctx, enemy_id)
    if way == "boost" and payer.character.down:
        raise Refusal(f"{payer.name} has fallen since: press Overreach again, and pick another.")
    steps = [step(payer, use_overreach(payer.character, action.roll, way))]
    if payer.id != failed.id:
        steps.insert(0, Step(failed, failed))  # touched, which ends the offer of a burn
    roll, secret = action.view, action.view.hidden
    details = OverreachDetails(
        shown=roll.number,
        battle=roll.details.battle,
        round=roll.details.round,
        call=roll.details.call,
        match=roll.details.match,
    )
    return ctx.record("overreach", *steps, details=details, parent=action.first, secret=secret)


def _unused_overreach(ctx: GameContext, number: int) -> Action:
    ctx.require_gm("use an overreach, which puts a price on a failure")
    action = load_action(ctx, number)
    find_in_play(ctx, action.view.sheet.id)
    if action.view.number != number:
        raise Refusal("That die has been re-rolled since: use the action's latest card.")
    if not action.can_overreach:
        raise Refusal("That overreach has been used: /undo it to choose again.")
    return action
