"""Burning an advantage on an action that failed."""

from bot.play.core.context import Table
from bot.play.core.entry_view import Step
from bot.play.core.game import writes
from bot.play.core.lookup import actor, find_attempt
from bot.play.core.refusal import Refusal
from bot.play.rolls.actions import Action, burn_chain, live_origin, recall, through_last_die
from rules.action import act
from rules.beats import dice_in
from rules.dice import ScriptedDice
from rules.settings import Settings


@writes
def burn(table: Table, number: int) -> Action:
    """`number` is the entry that the clicked card shows, so that a second click finds it stale."""
    action = recall(table, number)
    sheet = actor(table, action.account.sheet.id)
    if action.account.entry.number != number:
        raise Refusal("That die has been re-rolled already: see its latest card, or /log.")
    if not action.can_burn:
        raise Refusal(
            f"Too late to burn: something has happened to {sheet.name} since. "
            "Play on, or ask a GM to /undo it."
        )
    return play_burn(table, action)


def play_burn(table: Table, action: Action) -> Action:
    """Play the action anew, from the sheet as it was, with the same dice and then fresh ones."""
    first = live_origin(table, action.first)
    chain = burn_chain(first, table.store.journal.children([first.number]))
    sheet = as_it_was = action.account.sheet
    for entry in reversed(chain):
        as_it_was = as_it_was.with_fields(entry.touches[0].before())

    asked = first.asked
    prayer = first.kind == "pray"
    attempt = find_attempt(asked["score"], asked["edge"], prayer=prayer, burns=len(chain))
    told = [beat for entry in chain for beat in through_last_die(entry.beats)]
    dice = ScriptedDice((die.face for die in dice_in(told)), then=table.dice)
    settings = Settings(asked["hubris_test"], asked["seventh_point"])
    outcome = act(as_it_was.character, attempt, dice, settings)

    fresh = Step(sheet, sheet.having(outcome.character), outcome.beats[len(told) :])
    table.record("burn", fresh, parent=first.number, secret=first.secret)
    return recall(table, first.number)
