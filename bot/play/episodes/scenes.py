"""What players and GMs do in a scene."""

from dataclasses import replace
from typing import Literal

from bot.play.battle.ending import finish
from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import Step
from bot.play.core.game import reads, writes
from bot.play.core.refusal import Refusal
from bot.play.episodes.going_on import carry_on
from bot.play.episodes.opening import EpisodeUpdate, open_scene
from bot.play.episodes.rolling import roll_for, roll_for_the_rest
from bot.play.episodes.state import (
    SceneView,
    current_scene,
    find_playthrough,
    own_heroes_in,
    reloaded,
    scene_of,
)
from bot.play.rolls import actions
from bot.play.rolls.actions import load_origin
from bot.play.rolls.burning import play_burn
from bot.store.playthroughs import Vote
from bot.store.sheets import Sheet


@reads
def status(ctx: GameContext, number: int | None = None) -> SceneView:
    """Look at the scene of an episode under way: this channel's, unless one is named."""
    return current_scene(ctx, number)


@reads
def load(ctx: GameContext, number: int) -> SceneView:
    """Look at the last scene of an episode, even one that is over."""
    game = ctx.store.playthroughs.get(load_origin(ctx, number).number)
    return scene_of(ctx, game or find_playthrough(ctx, number))


@writes
def vote(ctx: GameContext, number: int, scene_entry: int, choice: int) -> EpisodeUpdate:
    """Cast or change the caller's vote."""
    view = current_scene(ctx, number, scene_entry)
    [hero] = [each for each in own_heroes_in(ctx, view) if each in view.voters]
    if choice not in view.choices:
        raise Refusal("That choice is not open: post the scene afresh with /episode status.")
    game, cast = view.game, Vote(hero.id, choice)
    if cast not in game.votes or view.is_held:
        votes = (*(each for each in game.votes if each.character != hero.id), cast)
        changed = game, replace(game, votes=votes)
        ctx.record("vote", Step(hero, hero), playthrough=changed, parent=scene_entry)
    return carry_on(ctx, reloaded(ctx, game))


@may_ask
@writes
def roll(
    ctx: GameContext,
    number: int,
    scene_entry: int,
    as_of: int,
    how: Literal["roll", "pray", "out"] = "roll",
) -> EpisodeUpdate:
    """Roll for the caller's hero, asking first if it can doom. "out" rolls the whole match."""
    view = current_scene(ctx, number, scene_entry)
    own = own_heroes_in(ctx, view)
    hero = next((each for each in own if each in view.yet_to_act), None)
    if view.match and not view.yet_to_act:
        return carry_on(ctx, view)
    if hero is None or view.choices:
        raise Refusal(_why_no_roll(view, own[0]))
    if view.match and any(each.first > as_of for each in view.match.latest):
        raise Refusal("That exchange has been rolled: look at the card before you roll again.")
    actions.confirm_any_doom(ctx, [(hero, view.attempt(hero.character, prayer=how == "pray"))])
    view = roll_for(ctx, view, hero, prayer=how == "pray")
    return carry_on(ctx, roll_for_the_rest(ctx, view) if how == "out" and view.match else view)


def _why_no_roll(view: SceneView, hero: Sheet) -> str:
    if view.match:
        return (
            f"{view.match.sides[0].name} was first, and speaks for the party: wait for the result."
        )
    if view.call:
        return "You have rolled, or have no roll in this check: wait for the next scene."
    return f"{hero.name} cannot roll for this: leave it to the others, or press Go on."


@writes
def burn(ctx: GameContext, number: int, scene_entry: int, as_of: int) -> EpisodeUpdate:
    """Burn on the caller's failure, unless its die is newer than the card that was pressed."""
    view = current_scene(ctx, number, scene_entry)
    offers = [each for each in view.burns if ctx.owns(each.view.sheet)]
    if not offers:
        raise Refusal(
            "You have no burn on offer here. It takes a failure and a blessing or a saved "
            "advantage: play on."
        )
    if offers[0].view.number <= as_of:
        play_burn(ctx, offers[0])
    return carry_on(ctx, reloaded(ctx, view.game))


@reads
def for_the_rite(ctx: GameContext, number: int, scene_entry: int) -> int:
    """Find the caller's hero in a scene that offers the rite."""
    return own_heroes_in(ctx, current_scene(ctx, number, scene_entry))[0].id


@reads
def for_the_gm(ctx: GameContext, number: int) -> SceneView:
    """Look at a scene, for its notes and the ways out of it."""
    ctx.require_gm("use GM tools")
    return current_scene(ctx, number)


@writes
def jump(ctx: GameContext, number: int, scene_entry: int, place: int) -> EpisodeUpdate:
    """Take the party to any scene. A battle under way is ended first, as /battle end would."""
    ctx.require_gm("use GM tools")
    view = current_scene(ctx, number, scene_entry)
    if view.scene is None or not view.party:
        raise Refusal("There is no party on its way yet: wait for heroes, and press Begin.")
    ended = None
    if view.battle:
        ended = finish(ctx, view.battle, view.battle.fight.result or "win")
        view = reloaded(ctx, view.game)
    return replace(open_scene(ctx, view, list(view.episode.scenes)[place]), ended=ended)
