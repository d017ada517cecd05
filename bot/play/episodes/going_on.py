"""How an episode goes on by itself, after any move."""

from dataclasses import replace

from bot.play.battle import ending
from bot.play.battle.fights import view_of
from bot.play.core.context import GameContext
from bot.play.core.deadlines import deadline_of
from bot.play.core.policy import policy_of
from bot.play.episodes.clock import reloaded_with_its_time
from bot.play.episodes.loading import reloaded, scene_of
from bot.play.episodes.opening import EpisodeUpdate, get_under_way, leave_scene, open_next
from bot.play.episodes.recording import record_happening
from bot.play.episodes.rolling import roll_for_the_rest
from bot.play.episodes.state import SceneView
from bot.play.episodes.stopping import conclude, set_aside
from bot.play.rolls.actions import load_origin
from bot.store.entry import Entry
from bot.store.playthroughs import Playthrough
from bot.store.sheets import Sheet
from rules.episodes import perils, way_on


def after_any_move(ctx: GameContext) -> list[EpisodeUpdate]:
    """Have each episode that a move concerned go on, wherever that move was made from."""
    written = list(ctx.written)
    updates = []
    for game in ctx.store.playthroughs.under_way():
        is_concerned = any(_concerns(game, entry) for entry in written)
        if is_concerned and not _is_still_fighting(ctx, game, written):
            updates.append(_after(ctx, game, written))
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
    touches_the_party = any(who in game.party for who in entry.character_ids)
    return touches_the_party and not policy_of(entry).is_quiet


def _is_still_fighting(ctx: GameContext, game: Playthrough, written: list[Entry]) -> bool:
    """Whether the move came in the middle of a battle, and so leaves the scene as it was."""
    if any(entry.kind in ("battle", "undo") for entry in written):
        return False
    for battle in ctx.store.battles.under_way():
        if battle.channel_id == game.channel_id:
            return not view_of(ctx, battle).ends_by_itself
    return False


def _after(ctx: GameContext, game: Playthrough, written: list[Entry]) -> EpisodeUpdate:
    view, kinds = scene_of(ctx, game), {entry.kind for entry in written}
    # The next scene could not be posted from another channel, so it waits for Go on.
    if ctx.caller.channel_id != game.channel_id or "undo" in kinds:
        return EpisodeUpdate(view)
    has_ended_a_battle = "end" in kinds and not game.is_gathering
    if not has_ended_a_battle:
        return carry_on(ctx, view, was_ready=view.is_ready)
    was_the_gms_own = all(entry.details.episode != game.id for entry in written)
    if was_the_gms_own:
        view = _wait_afresh(ctx, view)
    return replace(carry_on(ctx, view), is_far_above=True)


def _wait_afresh(ctx: GameContext, view: SceneView) -> SceneView:
    """After a GM's own battle, the party has the whole of its time for the scene."""
    game = replace(view.game, since=ctx.next_entry)
    ctx.as_the_bot().record("resume", playthrough=(view.game, game), parent=game.scene_entry)
    return scene_of(ctx, game)


def carry_on(ctx: GameContext, view: SceneView, *, was_ready: bool = False) -> EpisodeUpdate:
    """Do all that waits for nobody: end a battle, play for the away, and open the next scene.

    `was_ready` says that the scene was ready before this move, so its GM has had a ping already.
    """
    ended = None
    if view.battle and view.battle.ends_by_itself:
        ended = ending.finish(ctx.as_the_bot(), view.battle, view.battle.fight.result)
        view = reloaded(ctx, view.game)
    update = EpisodeUpdate(view)
    if view.is_in_play and not view.is_held:
        update = _go_as_far_as_it_can(ctx, view)
    # All that was written has now been followed up, so `after_any_move` need not do so again.
    ctx.skip_follow_up()
    now = replace(update.now, deadline=deadline_of(ctx.store, view.card))
    if now.game.guided and now.is_ready and not was_ready:
        update = replace(update, gm_to_ping=guide_to_ping(ctx, now))
    return replace(update, now=now, ended=ended, is_far_above=ended is not None)


def _go_as_far_as_it_can(ctx: GameContext, view: SceneView) -> EpisodeUpdate:
    view = spare(ctx, view, [hero for hero in view.in_peril if hero.away])
    if not view.party:
        return _with_nobody_left(ctx, view)
    if view.now.story.needs_a_hero:
        record_happening(ctx.as_the_bot(), view, "welcome", way_on.welcome(view.now, ctx.dice))
        view = reloaded(ctx, view.game)
    someone_has_rolled = view.call or view.match
    if someone_has_rolled and not view.awaited:
        view = roll_for_the_rest(ctx, view)

    now = get_under_way(ctx, view)
    if now is not view:
        return EpisodeUpdate(now, has_begun_a_battle=now.battle is not None)
    # A scene with no text is passed through, as soon as what stopped it there has been faced.
    if view.takes_moves and view.happenings and not view.scene.text:
        return leave_scene(ctx, view)
    if view.is_settled and not view.burns and not view.game.guided:
        return leave_or_conclude(ctx, view)
    return EpisodeUpdate(view)


def leave_or_conclude(ctx: GameContext, view: SceneView) -> EpisodeUpdate:
    """Open the next scene or, at an ending that has waited for its offers, end the game."""
    if view.now.ending:
        return EpisodeUpdate(conclude(ctx, view))
    return leave_scene(ctx, view)


def _with_nobody_left(ctx: GameContext, view: SceneView) -> EpisodeUpdate:
    if view.now.story.needs_a_hero:
        return EpisodeUpdate(view)
    if view.scene.end:
        return EpisodeUpdate(conclude(ctx, view))
    someone_has_died = any(hero.character.dead for hero in view.members)
    if not someone_has_died:
        return EpisodeUpdate(set_aside(ctx.as_the_bot(), view), left=view)
    if view.episode.if_all_die is None:
        return EpisodeUpdate(conclude(ctx, view), left=view)
    return open_next(ctx, view, lambda now: way_on.all_have_died(now, ctx.dice))


def spare(ctx: GameContext, view: SceneView, heroes: list[Sheet]) -> SceneView:
    """Spare these heroes all that they have to face."""
    if not heroes:
        return view
    spared = perils.spared(view.now, [hero.id for hero in heroes])
    record_happening(ctx.as_the_bot(), view, "spare", spared)
    return reloaded_with_its_time(ctx, view)


def guide_to_ping(ctx: GameContext, view: SceneView) -> int | None:
    """Whoever guides the game, unless they have just pressed something in it."""
    guide = load_origin(ctx, view.game.taken_up or view.game.id).user_id
    if guide == ctx.caller.user_id:
        return None
    return guide
