"""How an episode goes on: by itself after any move, or without those who are silent."""

import math
from dataclasses import replace
from datetime import datetime, timedelta

from bot.play.battle import ending
from bot.play.battle.fights import BattleUpdate, BattleView, view_of
from bot.play.battle.going_on import finish_the_round
from bot.play.core.context import GameContext
from bot.play.core.deadlines import deadline_of, note_a_move
from bot.play.core.game import writes
from bot.play.core.policy import policy_of
from bot.play.core.refusal import Refusal
from bot.play.episodes.opening import EpisodeUpdate, end_early, open_scene
from bot.play.episodes.rolling import roll_for_the_rest
from bot.play.episodes.state import SceneView, current_scene, own_heroes_in, reloaded, scene_of
from bot.play.rolls.actions import load_origin
from bot.store.deadlines import Deadline
from bot.store.entry import Entry
from bot.store.playthroughs import Playthrough
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.battle.fight import Result
from rules.episodes import scenes as rule

# With no turn_time, the party may go on without the silent after this long.
PATIENCE = timedelta(minutes=10)


def after_any_move(ctx: GameContext) -> list[EpisodeUpdate]:
    """Have each episode that a move concerned go on, wherever that move was made from."""
    written, updates = list(ctx.written), []
    for game in ctx.store.playthroughs.under_way():
        if not any(_concerns(game, entry) for entry in written):
            continue
        battle = ctx.store.battles.get(game.battle) if game.battle else None
        if battle and not battle.over and not view_of(ctx, battle).ends_by_itself:
            continue
        # The next scene could not be posted from another channel, so it waits for Go on.
        kinds = {entry.kind for entry in written}
        may_go_on = ctx.caller.channel_id == game.channel_id and "undo" not in kinds
        view = scene_of(ctx, game)
        update = carry_on(ctx, view) if may_go_on else EpisodeUpdate(view)
        updates.append(
            replace(update, is_far_above=True) if may_go_on and "end" in kinds else update
        )
    return updates


def _concerns(game: Playthrough, entry: Entry) -> bool:
    touches_the_party = not policy_of(entry).is_quiet and set(entry.character_ids) & set(game.party)
    is_in_it = entry.details.episode == game.id or game.battle in entry.battle_ids
    return bool(touches_the_party) or is_in_it or entry.kind == "erase"


def carry_on(ctx: GameContext, view: SceneView) -> EpisodeUpdate:
    """Do all that waits for nobody: end a battle, roll for the away, and open the next scene."""
    ended = None
    if view.battle and view.battle.ends_by_itself:
        ended = ending.finish(ctx.as_the_bot(), view.battle, view.battle.fight.result)
        view = reloaded(ctx, view.game)
    if (view.call or view.match) and not view.awaited:
        view = roll_for_the_rest(ctx, view)
    if not ctx.caller.is_the_bot:
        note_a_move(ctx.store, SharedCard("episode", view.game.id), ctx.now)
    if view.scene and not view.party:
        update = end_early(ctx, view, "defeat")
    elif view.result is None or view.burns or view.game.guided or view.is_held:
        ctx.written.clear()
        deadline = deadline_of(ctx.store, SharedCard("episode", view.game.id))
        update = EpisodeUpdate(replace(view, deadline=deadline), is_far_above=ended is not None)
    else:
        update = _follow(ctx, view, view.result)
    return replace(update, ended=ended or update.ended)


def _follow(ctx: GameContext, view: SceneView, result: Result | int) -> EpisodeUpdate:
    if view.scene is None:
        return open_scene(ctx, view, view.episode.start)
    choice = view.scene.choices[result].label if isinstance(result, int) else ""
    return open_scene(ctx, view, rule.way_on(view.scene, result), choice)


def without_the_silent(ctx: GameContext, view: SceneView, *, may_leave: bool) -> EpisodeUpdate:
    """Roll for those who are awaited, let any burn lapse, and go by the votes cast."""
    view = view if view.is_ready else roll_for_the_rest(ctx, view)
    if may_leave and (result := view.result_so_far) is not None:
        return _follow(ctx, view, result)
    ctx.written.clear()
    return EpisodeUpdate(view)


@writes
def go_on(ctx: GameContext, number: int, scene_entry: int = 0) -> EpisodeUpdate:
    """Go on from a scene, or end a round of its battle. A board names no `scene_entry`."""
    view = current_scene(ctx, number, scene_entry)
    leads = view.game.guided and ctx.is_gm
    if not (ctx.is_gm or any(map(ctx.owns, view.members))) and view.party:
        own_heroes_in(ctx, view)
    if view.battle:
        return _go_on_in_battle(ctx, view, view.battle)
    if view.scene is None or not scene_entry:
        raise Refusal("That has passed: use the latest card, or post it with /episode status.")
    if not view.party:
        return end_early(ctx, view, "defeat")
    if view.game.guided and view.is_ready:
        ctx.require_gm("go on in a guided episode")
    if not (view.is_ready or leads):
        _require_time_up(ctx, view.awaited, view.deadline, view.waiting_since)
    if view.result_so_far is None:
        raise Refusal("Nobody has voted yet: press a choice first.")
    note_a_move(ctx.store, SharedCard("episode", number), ctx.now)
    return without_the_silent(ctx, view, may_leave=leads or not view.game.guided)


def _go_on_in_battle(ctx: GameContext, view: SceneView, battle: BattleView) -> EpisodeUpdate:
    fought = BattleUpdate([], battle)
    if not battle.ends_by_itself:
        began = load_origin(ctx, battle.battle.round_entry)
        silent = [] if battle.foes_are_due else battle.holding_up
        _require_time_up(ctx, silent, battle.deadline, began.at)
        note_a_move(ctx.store, SharedCard("battle", battle.battle.id), ctx.now)
        fought = finish_the_round(ctx, fought)
    return replace(carry_on(ctx, reloaded(ctx, view.game)), fought=fought)


def _require_time_up(
    ctx: GameContext, silent: list[Sheet], deadline: Deadline | None, since: datetime
) -> None:
    due_at = (deadline.due_at or 0) if deadline else (since + PATIENCE).timestamp()
    minutes = math.ceil((due_at - ctx.now.timestamp()) / 60)
    if silent and minutes > 0:
        if any(map(ctx.owns, silent)):
            raise Refusal("It is your own move that is awaited: make it with another button.")
        wait = "when the time is up" if deadline else f"in {minutes} min"
        raise Refusal(f"{silent[0].name} is still awaited: Go on can leave them out {wait}.")
