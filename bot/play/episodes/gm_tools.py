"""A GM's hand in an episode: its notes, a jump, a choice, and its flags and counters."""

from collections.abc import Collection
from dataclasses import replace

from bot.play.battle.ending import finish
from bot.play.core.context import GameContext
from bot.play.core.game import reads, writes
from bot.play.core.refusal import Refusal
from bot.play.episodes.loading import current_scene, reloaded, scene_in_play, scene_of
from bot.play.episodes.opening import EpisodeUpdate, open_next, take_choice
from bot.play.episodes.scenes import require_open_choice
from bot.play.episodes.state import SceneView
from rules.episodes import perils, way_on
from rules.episodes.story import Situation, StoryStep


@reads
def look(ctx: GameContext, number: int) -> SceneView:
    """Look at a scene, for its notes and the ways out of it. An ending has notes too."""
    ctx.require_gm("use GM tools")
    game = ctx.store.playthroughs.get(number)
    if game and game.ending:
        return scene_of(ctx, game)
    view = current_scene(ctx, number)
    if view.game.is_gathering:
        raise Refusal("The party is still gathering: wait for heroes, and press Begin.")
    return view


@writes
def jump(ctx: GameContext, number: int, scene_entry: int, place: int) -> EpisodeUpdate:
    """Take the party to any scene. A battle is ended first, and all are spared any Face it."""
    ctx.require_gm("use GM tools")
    view = scene_in_play(ctx, number, scene_entry)
    if not view.party:
        raise Refusal("No hero is left alive: wait for one to Join.")
    ended = None
    if view.battle:
        ended = finish(ctx, view.battle, view.battle.fight.result or "win")
        view = reloaded(ctx, view.game)

    def go_there(now: Situation) -> StoryStep:
        step = StoryStep(now, ctx.dice)
        perils.spare_heroes(step, now.living)
        return way_on.travel(step, now.episode.scene_keys[place])

    return replace(open_next(ctx, view, go_there), ended=ended)


@writes
def choose(ctx: GameContext, number: int, scene_entry: int, place: int) -> EpisodeUpdate:
    """Take one of the open choices for the party, whatever its votes."""
    ctx.require_gm("choose for the party")
    view = scene_in_play(ctx, number, scene_entry)
    require_open_choice(view, place)
    return take_choice(ctx, view, place, by_gm=True)


@writes
def set_flags(
    ctx: GameContext, number: int, shown: range, ticked: Collection[int]
) -> EpisodeUpdate:
    """Set the flags at the ticked places, and clear the others that were shown."""
    view = _for_an_edit(ctx, number)
    now = view.now
    for flag, place in view.episode.flag_places.items():
        if place in shown:
            now = now.with_flag(flag, is_set=place in ticked)
    return _edited(ctx, view, now)


@writes
def set_counter(ctx: GameContext, number: int, place: int, typed: str) -> EpisodeUpdate:
    """Give a counter the value that the GM has typed."""
    view = _for_an_edit(ctx, number)
    key, counter = list(view.episode.counters.items())[place]
    digits = typed.strip().replace(",", "")
    if not (digits.isdecimal() and int(digits) <= counter.most):
        raise Refusal(
            f"{counter.name or key} must be a whole number from 0 to {counter.most:,}, "
            f"not “{typed.strip()}”: pick it again."
        )
    return _edited(ctx, view, view.now.with_count(key, int(digits)))


def _for_an_edit(ctx: GameContext, number: int) -> SceneView:
    ctx.require_gm("change flags and counters")
    return current_scene(ctx, number)


def _edited(ctx: GameContext, view: SceneView, now: Situation) -> EpisodeUpdate:
    if now.story == view.now.story:
        return EpisodeUpdate(view)
    game = replace(view.game, story=now.story)
    ctx.record("story_edit", playthrough=(view.game, game), parent=game.scene_entry)
    # The GM may have more to change, so a vote that this settles waits for Go on.
    ctx.skip_follow_up()
    return EpisodeUpdate(scene_of(ctx, game))
