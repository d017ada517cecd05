"""How an episode goes on: by itself after any move, or without those who are silent."""

import math
from dataclasses import replace
from datetime import datetime

from bot.play.battle import ending
from bot.play.battle.fights import BattleUpdate, BattleView, view_of
from bot.play.battle.going_on import finish_the_round
from bot.play.core.context import GameContext
from bot.play.core.deadlines import deadline_of, note_a_move, restart
from bot.play.core.entry_view import Step
from bot.play.core.game import writes
from bot.play.core.lobbies import PATIENCE
from bot.play.core.policy import policy_of
from bot.play.core.refusal import Refusal
from bot.play.episodes.loading import (
    own_heroes_in,
    reloaded,
    scene_here,
    scene_in_play,
    scene_of,
)
from bot.play.episodes.opening import EpisodeUpdate, get_under_way, leave_scene, open_next
from bot.play.episodes.recording import record_happening
from bot.play.episodes.rolling import roll_for_the_rest
from bot.play.episodes.state import GO_ON, SceneView
from bot.play.episodes.stopping import conclude, set_aside
from bot.play.rolls.actions import load_origin
from bot.store.deadlines import Deadline
from bot.store.entry import Entry
from bot.store.playthroughs import Playthrough, Vote
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from rules.episodes import perils, way_on


def after_any_move(ctx: GameContext) -> list[EpisodeUpdate]:
    """Have each episode that a move concerned go on, wherever that move was made from."""
    written: list[Entry] = list(ctx.written)
    updates: list[EpisodeUpdate] = []
    for game in ctx.store.playthroughs.under_way():
        if any(_concerns(game, entry) for entry in written):
            updates += _after(ctx, game, written)
    # A lobby that has given way is no longer under way, but its card must say so.
    for entry in written:
        if entry.kind in ("aside", "episode_end"):
            lobby = ctx.store.playthroughs.get(entry.details.episode or 0)
            if lobby:
                updates.append(EpisodeUpdate(scene_of(ctx, lobby)))
    return updates


def _concerns(game: Playthrough, entry: Entry) -> bool:
    if entry.details.episode == game.id or game.battle in entry.battle_ids or entry.kind == "erase":
        return True
    if entry.battle_ids and entry.channel_id == game.channel_id:
        return True  # a GM's own battle, for which the story waits
    return not policy_of(entry).is_quiet and not set(game.party).isdisjoint(entry.character_ids)


def _after(ctx: GameContext, game: Playthrough, written: list[Entry]) -> list[EpisodeUpdate]:
    kinds = {entry.kind for entry in written}
    here = [each for each in ctx.store.battles.under_way() if each.channel_id == game.channel_id]
    is_mid_battle = bool(here) and kinds.isdisjoint({"battle", "undo"})
    if is_mid_battle and not view_of(ctx, here[0]).ends_by_itself:
        return []
    view = scene_of(ctx, game)
    # The next scene could not be posted from another channel, so it waits for Go on.
    if ctx.caller.channel_id != game.channel_id or "undo" in kinds:
        return [EpisodeUpdate(view)]
    if "end" not in kinds or game.is_gathering:
        return [carry_on(ctx, view, was_ready=view.is_ready)]
    if not any(entry.details.episode == game.id for entry in written):
        view = _wait_afresh(ctx, view)
    return [replace(carry_on(ctx, view), is_far_above=True)]


def _wait_afresh(ctx: GameContext, view: SceneView) -> SceneView:
    """After a GM's own battle, the party has the whole of its time for the scene."""
    game = replace(view.game, since=ctx.store.last_entry + 1)
    ctx.as_the_bot().record("resume", playthrough=(view.game, game), parent=game.scene_entry)
    return scene_of(ctx, game)


def carry_on(ctx: GameContext, view: SceneView, *, was_ready: bool = False) -> EpisodeUpdate:
    """Do all that waits for nobody: end a battle, play for the away, and open the next scene."""
    ended = None
    if view.battle and view.battle.ends_by_itself:
        ended = ending.finish(ctx.as_the_bot(), view.battle, view.battle.fight.result)
        view = reloaded(ctx, view.game)
    if view.is_in_play and not view.is_held:
        update = _go_as_far_as_it_can(ctx, view)
    else:
        update = EpisodeUpdate(view)
    ctx.written.clear()
    now = replace(update.now, deadline=deadline_of(ctx.store, _card_of(view)))
    if now.game.guided and now.is_ready and not was_ready:
        update = replace(update, gm_to_ping=_other_gm(ctx, now))
    return replace(update, now=now, ended=ended, is_far_above=ended is not None)


def _go_as_far_as_it_can(ctx: GameContext, view: SceneView) -> EpisodeUpdate:
    view = _spare(ctx, view, [hero for hero in view.in_peril if hero.away])
    if not view.party:
        return _with_nobody_left(ctx, view)
    if view.now.story.needs_a_hero:
        record_happening(ctx.as_the_bot(), view, "welcome", way_on.welcome(view.now, ctx.dice))
        view = reloaded(ctx, view.game)
    if view.takes_moves and (view.call or view.match) and not view.awaited:
        view = roll_for_the_rest(ctx, view)
    now = get_under_way(ctx, view)
    if now is not view:
        return EpisodeUpdate(now, has_begun_a_battle=now.battle is not None)
    # A scene with no text is passed through, as soon as what stopped it there has been faced.
    if view.takes_moves and view.happenings and not view.scene.text:
        return leave_scene(ctx, view)
    if view.is_settled and not (view.burns or view.game.guided):
        return _leave_or_conclude(ctx, view)
    return EpisodeUpdate(view)


def _leave_or_conclude(ctx: GameContext, view: SceneView) -> EpisodeUpdate:
    if view.now.ending:
        return EpisodeUpdate(conclude(ctx, view))
    return leave_scene(ctx, view)


def _with_nobody_left(ctx: GameContext, view: SceneView) -> EpisodeUpdate:
    if view.now.story.needs_a_hero:
        return EpisodeUpdate(view)
    if view.scene.end:
        return EpisodeUpdate(conclude(ctx, view))
    if not any(hero.character.dead for hero in view.members):
        return EpisodeUpdate(set_aside(ctx.as_the_bot(), view), left=view)
    if view.episode.if_all_die is None:
        return EpisodeUpdate(conclude(ctx, view), left=view)
    return open_next(ctx, view, lambda now: way_on.all_have_died(now, ctx.dice))


def _spare(ctx: GameContext, view: SceneView, heroes: list[Sheet]) -> SceneView:
    if not heroes:
        return view
    spared = perils.spared(view.now, [hero.id for hero in heroes])
    record_happening(ctx.as_the_bot(), view, "spare", spared)
    return after_a_peril(ctx, view)


def after_a_peril(ctx: GameContext, before: SceneView) -> SceneView:
    """The scene once something has been faced or spared. With the last, its time starts afresh."""
    view = reloaded(ctx, before.game)
    if view.game.since != before.game.since:
        restart(ctx.store, _card_of(view), ctx.now)
    return view


def _other_gm(ctx: GameContext, view: SceneView) -> int | None:
    """Whoever guides the game, unless they have just pressed something in it."""
    guide = load_origin(ctx, view.game.taken_up or view.game.id).user_id
    return None if guide == ctx.caller.user_id else guide


def _card_of(view: SceneView) -> SharedCard:
    return SharedCard("episode", view.game.id)


def note_own_move(ctx: GameContext, view: SceneView) -> None:
    """Note a move by one of the party, after which a deadline may play on for the others."""
    if any(map(ctx.owns, view.party)):
        note_a_move(ctx.store, _card_of(view), ctx.now)


def without_the_silent(ctx: GameContext, view: SceneView, *, may_leave: bool) -> EpisodeUpdate:
    """Spare those who have not faced it. Or else roll for them, and go by the votes cast."""
    if view.in_peril:
        return carry_on(ctx, replace(_spare(ctx, view, view.in_peril), is_held=False))
    if not view.is_ready:
        view = roll_for_the_rest(ctx, view)
    if may_leave and not view.lacks_a_vote:
        return _leave_or_conclude(ctx, view)
    ctx.written.clear()
    if view.is_ready or ctx.caller.is_the_bot:
        return EpisodeUpdate(view, gm_to_ping=_other_gm(ctx, view))
    return EpisodeUpdate(view)


def cast_vote(ctx: GameContext, view: SceneView, hero: Sheet, choice: int) -> SceneView:
    """Record a hero's vote, in place of any earlier one."""
    game, vote = view.game, Vote(hero.id, choice)
    note_own_move(ctx, view)
    if vote in game.votes and not view.is_held:
        return view
    others = (each for each in game.votes if each.character != hero.id)
    voted = replace(game, votes=(*others, vote))
    ctx.record("vote", Step(hero, hero), playthrough=(game, voted), parent=game.scene_entry)
    return scene_of(ctx, voted)


@writes
def go_on(ctx: GameContext, number: int, scene_entry: int) -> EpisodeUpdate:
    """Go on from a scene, or say that the caller is ready to, where it waits for all."""
    view = scene_in_play(ctx, number, scene_entry)
    if not (ctx.is_gm or (not view.party and any(map(ctx.owns, view.members)))):
        own_heroes_in(ctx, view)
    if view.battle:
        return _go_on_in_battle(ctx, view, view.battle)
    if view.now.story.needs_a_hero and not view.party:
        raise Refusal("No hero is left alive: press Join, and the story goes on with another.")
    if view.now.story.needs_a_hero or not view.party:
        return carry_on(ctx, replace(view, is_held=False))
    leads = view.game.guided and ctx.is_gm
    own = [hero for hero in view.yet_to_act if ctx.owns(hero)]
    if own and view.takes_moves and view.is_by_vote and not (view.scene.choices or leads):
        return carry_on(ctx, cast_vote(ctx, view, own[0], GO_ON), was_ready=view.is_ready)
    if view.game.guided and view.takes_moves and (view.is_ready or view.is_by_vote):
        ctx.require_gm("go on in a guided episode")
    if not (view.is_ready or leads):
        _require_time_up(ctx, view.awaited, view.deadline, view.waiting_since)
    if view.lacks_a_vote:
        way = "use Choose for them, in GM tools" if leads else "press a choice first"
        raise Refusal(f"Nobody has voted yet: {way}.")
    note_own_move(ctx, view)
    if view.is_held and view.scene.battle and view.game.battle is None and view.fit:
        return carry_on(ctx, replace(view, is_held=False))
    return without_the_silent(ctx, view, may_leave=leads or not view.game.guided)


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
        began = load_origin(ctx, battle.battle.round_entry)
        silent = [] if battle.foes_are_due else battle.holding_up
        _require_time_up(ctx, silent, battle.deadline, began.at)
        fought = finish_the_round(ctx, fought)
    return replace(carry_on(ctx, reloaded(ctx, view.game)), fought=fought)


def _require_time_up(
    ctx: GameContext, silent: list[Sheet], deadline: Deadline | None, since: datetime
) -> None:
    if deadline is None:
        due_at = (since + PATIENCE).timestamp()
    else:
        due_at = deadline.due_at or 0
    minutes = math.ceil((due_at - ctx.now.timestamp()) / 60)
    if not silent or minutes <= 0:
        return
    if any(map(ctx.owns, silent)):
        raise Refusal("It is your own move that is awaited: make it with another button.")
    wait = "when the time is up" if deadline else f"in {minutes} min"
    raise Refusal(f"{silent[0].name} is still awaited: you can go on without them {wait}.")
