"""Burning an advantage on an action that failed."""

from bot.play.core.context import GameContext
from bot.play.core.entry_view import step
from bot.play.core.game import writes
from bot.play.core.lookup import find_controlled
from bot.play.core.policy import is_action_or_burn
from bot.play.core.refusal import Refusal
from bot.play.rolls.actions import Action, burn_chain, load_action, load_origin, through_last_die
from bot.store.kinds import ActionDetails, Details
from bot.store.sheets import Sheet
from rules.action import Attempt, Replay, act
from rules.settings import Settings, not_deadly


@writes
def burn(ctx: GameContext, number: int) -> Action:
    """Burn an advantage on the failure that a card shows, unless it has been burned already."""
    action = burnable(ctx, number)
    if action.view.details.match:
        raise Refusal("That die is part of a match: press Burn on the match's card.")
    if action.view.rolled_move:
        raise Refusal("That die is part of a battle: press Burn on its board.")
    return play_burn(ctx, action)


def burnable(ctx: GameContext, number: int) -> Action:
    """The action on this card, if the caller may still burn it."""
    action = load_action(ctx, number)
    sheet = find_controlled(ctx, action.view.sheet.id)
    if action.view.number != number:
        raise Refusal("That die has been re-rolled already: see its latest card, or /log.")
    if not action.can_burn:
        raise Refusal(
            f"Too late to burn: something has happened to {sheet.name} since. "
            "Play on, or ask a GM to /undo it."
        )
    return action


def replay_of(ctx: GameContext, action: Action) -> Replay:
    """Gather what it takes to play an action anew with one burn more."""
    first = load_origin(ctx, action.first)
    chain = burn_chain(first, ctx.store.journal.children([first.number]))
    sheet = action.view.sheet
    for entry in reversed(chain):
        sheet = sheet.with_fields(entry.change_to(sheet.id).before())
    details = first.details_as(ActionDetails)
    settings = Settings(details.hubris_test, details.seventh_point)
    return Replay(
        sheet.character,
        Attempt(
            details.score,
            details.edge,
            prayer=first.kind == "pray" or details.prayer,
            burns=len(chain),
        ),
        settings if details.deadly else not_deadly(settings),
        tuple(beat for entry in chain for beat in through_last_die(entry.beats)),
    )


def play_burn(ctx: GameContext, action: Action) -> Action:
    """Play the action anew, from the sheet as it was, with the same dice and then fresh ones."""
    replay = replay_of(ctx, action)
    outcome = act(replay.character, replay.attempt, replay.dice(ctx.dice), replay.settings)
    burned = step(action.view.sheet, outcome)
    ctx.record(
        "burn",
        burned._replace(beats=burned.beats[len(replay.told) :]),
        details=Details(match=action.view.details.match),
        parent=action.first,
        secret=load_origin(ctx, action.first).secret,
    )
    return load_action(ctx, action.first)


def open_burns(ctx: GameContext, heroes: list[Sheet]) -> list[Action]:
    """The open burns of many heroes. An entry that they share, such as a night, is read once."""
    latest = {hero.id: ctx.latest(hero) for hero in heroes}
    entries = ctx.store.journal.load(set(latest.values()))
    rolls = {each.number for each in entries if is_action_or_burn(each)}
    offers = (open_burn(ctx, hero) for hero in heroes if latest[hero.id] in rolls)
    return [action for action in offers if action]


def open_burn(ctx: GameContext, hero: Sheet) -> Action | None:
    """The open failure that a hero may still burn, outside battles, matches and scenes."""
    if not (hero.character.blessings or hero.character.saved):
        return None
    latest = ctx.store.journal.get(ctx.latest(hero))
    if latest is None or latest.rolled_move or latest.details.match:
        return None
    if not is_action_or_burn(latest):
        return None
    action = load_action(ctx, latest.number)
    call = ctx.store.journal.get(action.view.details.call or 0)
    is_in_a_scene = call and call.details.episode
    if not action.can_burn or action.view.hidden or is_in_a_scene:
        return None
    return action
