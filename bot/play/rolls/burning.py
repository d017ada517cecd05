"""Burning an advantage on an action that failed."""

from bot.play.core.context import GameContext
from bot.play.core.entry_view import Step
from bot.play.core.game import writes
from bot.play.core.lookup import find_controlled
from bot.play.core.refusal import Refusal
from bot.play.rolls.actions import Action, burn_chain, load_action, load_origin, through_last_die
from bot.store.kinds import ActionDetails
from rules.action import Attempt, act
from rules.beats import dice_in
from rules.dice import ScriptedDice
from rules.settings import Settings


@writes
def burn(ctx: GameContext, number: int) -> Action:
    """`number` is the entry that the clicked card shows, so that a second click finds it stale."""
    action = load_action(ctx, number)
    sheet = find_controlled(ctx, action.view.sheet.id)
    if action.view.number != number:
        raise Refusal("That die has been re-rolled already: see its latest card, or /log.")
    if not action.can_burn:
        raise Refusal(
            f"Too late to burn: something has happened to {sheet.name} since. "
            "Play on, or ask a GM to /undo it."
        )
    return play_burn(ctx, action)


def play_burn(ctx: GameContext, action: Action) -> Action:
    """Play the action anew, from the sheet as it was, with the same dice and then fresh ones."""
    first = load_origin(ctx, action.first)
    chain = burn_chain(first, ctx.store.journal.children([first.number]))
    sheet = as_it_was = action.view.sheet
    for entry in reversed(chain):
        as_it_was = as_it_was.with_fields(entry.changes[0].before())

    details = first.details_as(ActionDetails)
    prayer = first.kind == "pray"
    attempt = Attempt(details.score, details.edge, prayer, burns=len(chain))
    told = [beat for entry in chain for beat in through_last_die(entry.beats)]
    dice = ScriptedDice((die.face for die in dice_in(told)), then=ctx.dice)
    settings = Settings(details.hubris_test, details.seventh_point)
    outcome = act(as_it_was.character, attempt, dice, settings)

    fresh = Step(sheet, sheet.having(outcome.character), outcome.beats[len(told) :])
    ctx.record("burn", fresh, parent=first.number, secret=first.secret)
    return load_action(ctx, first.number)
