"""The GM's use of a failure."""

from dataclasses import dataclass

from bot.play.battle.roster import battle_of, fighters
from bot.play.core.context import Table
from bot.play.core.entry_view import Account, Step, step
from bot.play.core.game import reads, writes
from bot.play.core.lookup import in_play
from bot.play.core.refusal import Refusal
from bot.play.rolls.actions import Action, recall
from bot.store.sheets import LISTED, Sheet
from rules.beats import OverreachUse
from rules.overreach import use_overreach


@dataclass(frozen=True, slots=True)
class Price:
    action: Action
    enemies: list[Sheet]


@reads
def weigh(table: Table, number: int) -> Price:
    action = _unpaid(table, number)
    failed = action.account.sheet
    battle = battle_of(table, failed)
    near = fighters(table, battle) if battle else table.store.sheets.standing(*LISTED)
    others = [sheet for sheet in near if sheet.id != failed.id and not sheet.character.dead]
    other_side = [sheet for sheet in others if sheet.character.kind != failed.character.kind]
    # With no other side, the enemy is a rival.
    return Price(action, [sheet for sheet in other_side or others if not sheet.character.down])


@writes
def use(table: Table, number: int, way: OverreachUse, enemy_id: int = 0) -> Account:
    action = _unpaid(table, number)
    failed = in_play(table, action.account.sheet.id)
    payer = in_play(table, enemy_id) if way == "boost" else failed
    if way == "boost" and payer.character.down:
        raise Refusal(f"{payer.name} has fallen since: press Overreach again, and pick another.")
    steps = [step(payer, use_overreach(payer.character, action.roll, way))]
    if payer.id != failed.id:
        steps.insert(0, Step(failed, failed))  # touched, which ends the offer of a burn
    roll, secret = action.account.entry, action.account.hidden
    # After a burn, the roll's card shows the burn's number.
    asked = {"shown": roll.number, "battle": roll.battle, "call": roll.call}
    return table.record("overreach", *steps, asked=asked, parent=action.first, secret=secret)


def _unpaid(table: Table, number: int) -> Action:
    table.require_gm("use an overreach, which puts a price on a failure")
    action = recall(table, number)
    in_play(table, action.account.sheet.id)
    if action.account.entry.number != number:
        raise Refusal("That die has been re-rolled since: use the action's latest card.")
    if not action.can_overreach:
        raise Refusal("That overreach has been used: /undo it to choose again.")
    return action
