"""Go on: who may press it and when, and going on without those who are silent."""

import math
from dataclasses import replace
from datetime import datetime

from bot.play.battle.fights import BattleUpdate, BattleView
from bot.play.battle.going_on import finish_the_round
from bot.play.core.context import GameContext
from bot.play.core.game import writes
from bot.play.core.lobbies import PATIENCE
from bot.play.core.refusal import Refusal
from bot.play.episodes.clock import note_own_move
from bot.play.episodes.going_on import carry_on, guide_to_ping, leave_or_conclude, spare
from bot.play.episodes.loading import own_heroes_in, reloaded, scene_here, scene_in_play
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.rolling import roll_for_the_rest
from bot.play.episodes.scenes import cast_vote
from bot.play.episodes.state import GO_ON, SceneView
from bot.play.rolls.actions import load_origin
from bot.store.deadlines import Deadline
from bot.store.sheets import Sheet


@writes
def go_on(ctx: GameContext, number: int, scene_entry: int) -> EpisodeUpdate:
    """Go on from a scene, or say that the caller is ready to, where it waits for all."""
    view = scene_in_play(ctx, number, scene_entry)
    _require_a_say(ctx, view)
    if view.battle:
        return _go_on_in_battle(ctx, view, view.battle)
    if view.now.story.needs_a_hero and not view.party:
        raise Refusal("No hero is left alive: press Join, and the story goes on with another.")
    if view.now.story.needs_a_hero or not view.party:
        return _release(ctx, view)

    is_the_guide = view.game.guided and ctx.is_gm
    if not is_the_guide:
        if voter := _own_hero_yet_to_say_go_on(ctx, view):
            return carry_on(ctx, cast_vote(ctx, view, voter, GO_ON), was_ready=view.is_ready)
        _require_nobody_else_awaited(ctx, view)
    if view.lacks_a_vote:
        if is_the_guide:
            way = "use Choose for them, in GM tools"
        else:
            way = "press a choice first"
        raise Refusal(f"Nobody has voted yet: {way}.")

    note_own_move(ctx, view)
    battle_is_to_come = view.scene.battle and view.game.battle is None and view.fit
    if view.is_held and battle_is_to_come:
        return _release(ctx, view)
    return without_the_silent(ctx, view, may_leave=is_the_guide or not view.game.guided)


def _require_a_say(ctx: GameContext, view: SceneView) -> None:
    """It is for GMs and the living party. With nobody alive, it is for the players of the dead."""
    if ctx.is_gm:
        return
    if not view.party and any(map(ctx.owns, view.members)):
        return
    own_heroes_in(ctx, view)


def _own_hero_yet_to_say_go_on(ctx: GameContext, view: SceneView) -> Sheet | None:
    if view.takes_moves and view.is_by_vote and not view.scene.choices:
        return next(filter(ctx.owns, view.yet_to_act), None)
    return None


def _require_nobody_else_awaited(ctx: GameContext, view: SceneView) -> None:
    """Refuse while it waits for its guide, or for a player whose time is not up."""
    nothing_is_to_roll = view.is_ready or view.is_by_vote
    if view.game.guided and view.takes_moves and nothing_is_to_roll:
        ctx.require_gm("go on in a guided episode")
    if not view.is_ready:
        _require_time_up(ctx, view.awaited, view.deadline, view.waiting_since)


def _require_time_up(
    ctx: GameContext, silent: list[Sheet], deadline: Deadline | None, since: datetime
) -> None:
    if deadline is None:
        due_at = (since + PATIENCE).timestamp()
    else:
        due_at = deadline.due_at or 0  # one that is paused has run out
    minutes = math.ceil((due_at - ctx.now.timestamp()) / 60)
    if not silent or minutes <= 0:
        return
    if any(map(ctx.owns, silent)):
        raise Refusal("It is your own move that is awaited: make it with another button.")
    if deadline:
        wait = "when the time is up"
    else:
        wait = f"in {minutes} min"
    raise Refusal(f"{silent[0].name} is still awaited: you can go on without them {wait}.")


def _release(ctx: GameContext, view: SceneView) -> EpisodeUpdate:
    """Let a scene do what it does by itself, even if an undo has held it back."""
    return carry_on(ctx, replace(view, is_held=False))


def without_the_silent(ctx: GameContext, view: SceneView, *, may_leave: bool) -> EpisodeUpdate:
    """Spare those who have not faced it. Or else roll for them, and go by the votes cast."""
    if view.in_peril:
        return _release(ctx, spare(ctx, view, view.in_peril))
    if not view.is_ready:
        view = roll_for_the_rest(ctx, view)
    if may_leave and not view.lacks_a_vote:
        return leave_or_conclude(ctx, view)
    ctx.skip_follow_up()
    if view.is_ready or ctx.caller.is_the_bot:
        return EpisodeUpdate(view, gm_to_ping=guide_to_ping(ctx, view))
    return EpisodeUpdate(view)


@writes
def end_the_round(ctx: GameContext, number: int) -> EpisodeUpdate:
    """Press Go on at the board of an episode's battle."""
    view = scene_here(ctx, number)
    if not ctx.is_gm:
        own_heroes_in(ctx, view)
    if view.battle is None:
        raise Refusal("That has passed: use the latest card, or post it with /episode status.")
    return _go_on_in_battle(ctx, view, view.battle)


def _go_on_in_battle(ctx: GameContext, view: SceneView, battle: BattleView) -> EpisodeUpdate:
    fought = BattleUpdate([], battle)
    if not battle.ends_by_itself:
        if not battle.foes_are_due:
            began = load_origin(ctx, battle.battle.round_entry)
            _require_time_up(ctx, battle.holding_up, battle.deadline, began.at)
        fought = finish_the_round(ctx, fought)
    return replace(carry_on(ctx, reloaded(ctx, view.game)), fought=fought)
