"""Burning an advantage on an action that failed."""

from bot.play.battle.roster import fight_steps, fighter, find_battle, standing_target
from bot.play.core.context import GameContext
from bot.play.core.entry_view import step
from bot.play.core.game import writes
from bot.play.core.lookup import find_controlled
from bot.play.core.refusal import Refusal
from bot.play.rolls.actions import Action, burn_chain, load_action, load_origin, through_last_die
from bot.store.kinds import ActionDetails, Details
from rules.action import Attempt, act
from rules.battle import blows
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
    if action.view.details.match:
        raise Refusal("That die is part of a match: press Burn on the match's card.")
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
        as_it_was = as_it_was.with_fields(entry.change_to(sheet.id).before())

    details = first.details_as(ActionDetails)
    prayer = first.kind == "pray"
    attempt = Attempt(details.score, details.edge, prayer, burns=len(chain))
    told = [beat for entry in chain for beat in through_last_die(entry.beats)]
    dice = ScriptedDice((die.face for die in dice_in(told)), then=ctx.dice)
    settings = Settings(details.hubris_test, details.seventh_point)
    if details.target and details.battle:
        battle = find_battle(ctx, details.battle)
        target = standing_target(ctx, battle, details.target)
        attacker = fighter(as_it_was, battle)
        outcomes = blows.attack(attacker, fighter(target, battle), attempt, dice, settings)
        steps, battles = fight_steps(battle, [sheet, target], outcomes)
        place = Details(battle=battle.id, round=battle.round, target=target.id)
    else:
        steps = [step(sheet, act(as_it_was.character, attempt, dice, settings))]
        battles, place = [], Details(match=details.match)
    steps[0] = steps[0]._replace(beats=steps[0].beats[len(told) :])
    ctx.record(
        "burn", *steps, battles=battles, details=place, parent=first.number, secret=first.secret
    )
    return load_action(ctx, first.number)
