"""Starting an episode, gathering its party, and stopping it."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.play.calls.call_targets import hero_of
from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import Step
from bot.play.core.game import writes
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import battle_of, episode_here, in_episodes, require_free_channel
from bot.play.episodes.files import chosen_file
from bot.play.episodes.going_on import PATIENCE, carry_on
from bot.play.episodes.opening import EpisodeUpdate, end_early, open_scene
from bot.play.episodes.state import SceneView, current_scene, own_heroes_in, scene_of
from bot.play.heroes.heroes import take_ready_made
from bot.play.rolls.actions import load_origin
from bot.store.entry import EntryContent
from bot.store.playthroughs import Playthrough
from bot.store.sheets import Sheet
from rules.episodes.episode import Episode
from rules.ready_made import READY_MADE

# Anyone may stop an episode that has been still for this long.
_STILL = timedelta(days=1)


class Started(NamedTuple):
    view: SceneView
    # One that nobody had joined, and that gave way to it.
    replaced: SceneView | None


class Joined(NamedTuple):
    view: SceneView
    # None if the caller has no hero, and is to be offered one.
    hero: Sheet | None


class LeaveLast(Question):
    title: str
    scene_entry: int


class StopElsewhere(Question):
    title: str
    channel_id: int
    last_change: int


@writes
def start(ctx: GameContext, name: str | int, *, guided: bool = False) -> Started:
    """Open an episode in this channel, by its title or the number of its file."""
    ctx.require_editor("start an episode")
    if guided:
        ctx.require_gm("guide an episode")
    replaced = _close_if_unwanted(ctx)
    require_free_channel(ctx)
    file = chosen_file(ctx, name)
    game = Playthrough(
        ctx.store.last_entry + 1,
        ctx.caller.channel_id,
        file.number,
        uploaded=file.user_id is not None,
        guided=guided,
    )
    ctx.record("episode", playthrough=(None, game), text=file.title)
    ctx.written.clear()
    return Started(scene_of(ctx, game), replaced)


def _close_if_unwanted(ctx: GameContext) -> SceneView | None:
    """An episode that nobody has joined holds the channel for ten minutes only."""
    game = episode_here(ctx)
    if game is None or game.party or game.guided:
        return None
    view = scene_of(ctx, game)
    is_unwanted = ctx.now - view.waiting_since >= PATIENCE
    return end_early(ctx, view, "stopped").now if is_unwanted else None


@writes
def join(ctx: GameContext, number: int, template: str | None = None) -> Joined:
    """Have the caller's active hero join, or else a new ready-made one."""
    view = current_scene(ctx, number)
    _require_room_in(ctx, view)
    hero = take_ready_made(ctx, template).sheet if template else hero_of(ctx, ctx.caller.user_id)
    if hero is None or not hero.can_roll:
        return Joined(view, None)
    return Joined(_enlist(ctx, view, hero), hero)


def _require_room_in(ctx: GameContext, view: SceneView) -> None:
    if own := next(filter(ctx.owns, view.party), None):
        way = "play on" if view.scene else "press Begin when all have joined"
        raise Refusal(f"You have {own.name} in this episode already: {way}.")
    if view.battle:
        raise Refusal("The party is in a battle: press Join once that is over.")
    if len(view.party) >= (most := view.episode.heroes[1]):
        raise Refusal(f"The party is full, at {most}: start another episode in a thread.")


def _enlist(ctx: GameContext, view: SceneView, hero: Sheet) -> SceneView:
    game = view.game
    if in_episodes(ctx).get(hero.id, game.id) != game.id or battle_of(ctx, hero):
        raise Refusal(
            f"{hero.name} is in another episode, or a battle: finish that, use /episode stop, "
            "or make another hero active from /sheet."
        )
    joined = replace(game, party=(*(who for who in game.party if who != hero.id), hero.id))
    ctx.record("enlist", Step(hero, hero), playthrough=(game, joined), parent=game.scene_entry)
    ctx.written.clear()
    return scene_of(ctx, joined)


@writes
def begin(ctx: GameContext, number: int, *, alone: bool = False) -> EpisodeUpdate:
    """Open the first scene. `alone` joins first, with a ready-made hero if the caller has none."""
    view = current_scene(ctx, number, number)
    if view.game.guided:
        ctx.require_gm("begin a guided episode")
    if alone and view.party:
        raise Refusal("Someone has joined already: press Join, and then Begin.")
    if alone:
        hero = hero_of(ctx, ctx.caller.user_id)
        if hero is None or not hero.can_roll:
            hero = take_ready_made(ctx, ready_made_for(view.episode)[0]).sheet
        view = _enlist(ctx, view, hero)
    if len(view.party) < (fewest := view.episode.heroes[0]):
        raise Refusal(
            f"It takes {fewest} to begin, not {len(view.party)}: press Join, or wait for more."
        )
    if not (ctx.is_gm or view.opening.user_id == ctx.caller.user_id):
        own_heroes_in(ctx, view)
    return open_scene(ctx, view, view.episode.start)


def ready_made_for(episode: Episode) -> list[str]:
    """The ready-made heroes, with the episode's own first."""
    return list(dict.fromkeys([*episode.ready_made, "Eteus", *READY_MADE]))


@may_ask
@writes
def leave(ctx: GameContext, number: int) -> EpisodeUpdate:
    """Take the caller's hero out of the party. The last to leave ends it, and is asked first."""
    view = current_scene(ctx, number)
    game, hero = view.game, own_heroes_in(ctx, view)[0]
    if view.battle:
        raise Refusal("The party is in a battle: Flee from it, or press Leave once it is over.")
    if game.scene_entry and view.party == [hero]:
        ctx.confirm(LeaveLast(view.episode.title, game.scene_entry))
    left = replace(game, party=tuple(who for who in game.party if who != hero.id))
    ctx.record("quit", Step(hero, hero), playthrough=(game, left), parent=game.scene_entry)
    view = scene_of(ctx, left)
    return carry_on(ctx, view) if view.party else end_early(ctx, view, "left")


@may_ask
@writes
def stop(ctx: GameContext, number: int | None = None) -> EpisodeUpdate:
    """End an episode: this channel's or, asking first, one whose own channel may be gone."""
    view = current_scene(ctx, number or _meant_by_stop(ctx))
    game, journal = view.game, ctx.store.journal
    last_change = journal.last_touch(game.id, "episode")
    began_it = load_origin(ctx, game.id).user_id == ctx.caller.user_id
    if not began_it and ctx.now - _last_moved(ctx, view, last_change) < _STILL:
        ctx.require_gm("stop an episode that someone else began, until it has been still for a day")
    if game.channel_id != ctx.caller.channel_id:
        ctx.confirm(StopElsewhere(view.episode.title, game.channel_id, last_change))
    return end_early(ctx, view, "stopped")


def _meant_by_stop(ctx: GameContext) -> int | None:
    """This channel's or else the caller's own. A GM with neither means the latest."""
    games = ctx.store.playthroughs.under_way()
    heroes = {sheet.id for sheet in ctx.store.sheets.owned_by(ctx.caller.user_id)}
    found = [game for game in games if game.channel_id == ctx.caller.channel_id]
    found += [game for game in games if heroes.intersection(game.party)]
    found += reversed(games) if ctx.is_gm else []
    return found[0].id if found else None


def _last_moved(ctx: GameContext, view: SceneView, last_change: int) -> datetime:
    numbers = [last_change, view.battle.battle.round_entry if view.battle else 0]
    moves: list[EntryContent] = [*ctx.store.journal.load(numbers)]
    moves += view.battle.story if view.battle else []
    moves += [answer.view for answer in view.call.answers] if view.call else []
    return max([view.waiting_since, *(each.at for each in moves)])
