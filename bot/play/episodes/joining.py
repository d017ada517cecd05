"""Join and Leave, in a lobby or in the middle of a story."""

from dataclasses import replace
from typing import NamedTuple

from bot.play.calls.call_targets import hero_of
from bot.play.core.context import GameContext
from bot.play.core.entry_view import Step, step
from bot.play.core.game import writes
from bot.play.core.refusal import Refusal
from bot.play.core.roster import battle_of, in_episodes
from bot.play.episodes.clock import reloaded_with_its_time
from bot.play.episodes.going_on import carry_on
from bot.play.episodes.loading import (
    own_heroes_in,
    require_no_gms_battle,
    scene_here,
    scene_of,
)
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.state import SceneView
from bot.play.episodes.stopping import set_aside
from bot.play.heroes.heroes import take_ready_made
from bot.store.sheets import Sheet
from rules.episodes.episode import Episode
from rules.episodes.perils import calm
from rules.ready_made import READY_MADE


class Joined(NamedTuple):
    update: EpisodeUpdate
    # None if the caller has no hero, and is to be offered one.
    hero: Sheet | None


@writes
def join(ctx: GameContext, number: int, template: str | None = None) -> Joined:
    """Have the caller's hero join: the one who was in it, the active one, or a ready-made one."""
    view = scene_here(ctx, number)
    _require_room_in(ctx, view)
    hero: Sheet | None
    if template:
        hero = take_ready_made(ctx, template).sheet
    else:
        hero = _hero_to_bring(ctx, view)
    if hero is None:
        return Joined(EpisodeUpdate(view), None)
    joined = _enlist(ctx, view, hero)
    if joined.is_in_play and joined.now.story.needs_a_hero:
        return Joined(carry_on(ctx, joined), hero)
    ctx.skip_follow_up()
    return Joined(EpisodeUpdate(joined), hero)


def _hero_to_bring(ctx: GameContext, view: SceneView) -> Sheet | None:
    """The caller's hero who was in it and is free, or else the active one."""
    for hero in missing_from(view):
        if ctx.owns(hero) and not _is_busy(ctx, view, hero):
            return hero
    active = hero_of(ctx, ctx.caller.user_id)
    if active and active.can_roll:
        return active
    return None


def _is_busy(ctx: GameContext, view: SceneView, hero: Sheet) -> bool:
    is_in_another_episode = in_episodes(ctx).get(hero.id, view.game.id) != view.game.id
    return is_in_another_episode or battle_of(ctx, hero) is not None


def _require_room_in(ctx: GameContext, view: SceneView) -> None:
    if own := next(filter(ctx.owns, view.party), None):
        if view.game.is_gathering:
            way = "press Begin when all have joined"
        else:
            way = "play on"
        raise Refusal(f"You have {own.name} in this episode already: {way}.")
    if view.battle or view.waits_for_a_gms_battle:
        raise Refusal("The party is in a battle: press Join once that is over.")
    # Each player who was in it has a place kept, until they join or it begins.
    seated = {ctx.caller.user_id, *(hero.owner_id for hero in view.party)}
    kept = {hero.owner_id for hero in missing_from(view)} - seated
    if len(view.party) + len(kept) >= (most := view.episode.heroes[1]):
        raise Refusal(f"The party is full, at {most}: start another episode in a thread.")


def missing_from(view: SceneView) -> list[Sheet]:
    """The living members of a game that is being taken up, who have not joined again."""
    earlier = (view.cast[who] for who in view.game.earlier_party)
    return [hero for hero in earlier if hero.can_roll and hero.id not in view.game.party]


def _enlist(ctx: GameContext, view: SceneView, hero: Sheet) -> SceneView:
    game = view.game
    if _is_busy(ctx, view, hero):
        raise Refusal(
            f"{hero.name} is in another episode, or a battle: finish that, use /episode stop, "
            "or make another hero active from /sheet."
        )
    joined = replace(game, party=(*(who for who in game.party if who != hero.id), hero.id))
    ctx.record("enlist", Step(hero, hero), playthrough=(game, joined), parent=game.scene_entry)
    return scene_of(ctx, joined)


def enlist_alone(ctx: GameContext, view: SceneView) -> SceneView:
    """Join an empty lobby, with a ready-made hero if the caller has none."""
    if view.party:
        raise Refusal("Someone has joined already: press Join, and then Begin.")
    hero = _hero_to_bring(ctx, view)
    if hero is None:
        hero = take_ready_made(ctx, ready_made_for(view.episode)[0]).sheet
    return _enlist(ctx, view, hero)


def ready_made_for(episode: Episode) -> list[str]:
    """The ready-made heroes, with the episode's own first."""
    return list(dict.fromkeys([*episode.ready_made, "Eteus", *READY_MADE]))


@writes
def leave(ctx: GameContext, number: int) -> EpisodeUpdate:
    """Take the caller's hero out of the party. A game that all have left is put aside."""
    view = scene_here(ctx, number)
    hero = own_heroes_in(ctx, view)[0]
    require_no_gms_battle(view)
    if view.battle:
        raise Refusal("The party is in a battle: Flee from it, or press Leave once it is over.")
    if view.party == [hero] and not view.game.is_gathering:
        aside = set_aside(ctx, view)
        ctx.skip_follow_up()
        return EpisodeUpdate(aside, left=view)
    _record_leaving(ctx, view, hero)
    return carry_on(ctx, reloaded_with_its_time(ctx, view), was_ready=view.is_ready)


def _record_leaving(ctx: GameContext, view: SceneView, hero: Sheet) -> None:
    """One who leaves a story is spared any Face it, and rages no more."""
    game, going = view.game, Step(hero, hero)
    left = replace(game, party=tuple(who for who in game.party if who != hero.id))
    if not game.is_gathering:
        going = step(hero, calm(hero.character))
        perils = tuple(peril for peril in game.story.perils if peril.hero != hero.id)
        left = replace(left, story=replace(game.story, perils=perils))
    if view.in_peril == [hero]:
        left = replace(left, since=ctx.next_entry)
    ctx.record("quit", going, playthrough=(game, left), parent=game.scene_entry)
