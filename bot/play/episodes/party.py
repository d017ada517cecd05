"""Opening an episode or taking one up, and gathering its party."""

from dataclasses import replace
from typing import NamedTuple

from bot.play.calls.call_targets import hero_of
from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import Step, step
from bot.play.core.game import writes
from bot.play.core.lobbies import make_way
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import battle_of, in_episodes, require_free_channel
from bot.play.episodes.files import chosen_file, episode_of
from bot.play.episodes.going_on import after_a_peril, carry_on
from bot.play.episodes.loading import (
    own_heroes_in,
    require_no_gms_battle,
    scene_here,
    scene_of,
)
from bot.play.episodes.opening import EpisodeUpdate, open_next
from bot.play.episodes.state import SceneView
from bot.play.episodes.stopping import set_aside
from bot.play.heroes.heroes import take_ready_made
from bot.store.campaigns import Place
from bot.store.kinds import EntryKind
from bot.store.playthroughs import Playthrough
from bot.store.sheets import Sheet
from rules.episodes import way_on
from rules.episodes.episode import Episode
from rules.episodes.perils import calm
from rules.ready_made import READY_MADE


class Joined(NamedTuple):
    update: EpisodeUpdate
    # None if the caller has no hero, and is to be offered one.
    hero: Sheet | None


class Begun(NamedTuple):
    update: EpisodeUpdate
    # The hero who joined by Play alone.
    joined: Sheet | None = None


class BeginWithout(Question):
    title: str
    missing: list[Sheet]


@writes
def start(ctx: GameContext, name: str | int, *, guided: bool = False) -> SceneView:
    """Open an episode in this channel, by its title or the number of its file."""
    ctx.require_editor("start an episode")
    if guided:
        ctx.require_gm("guide an episode")
    make_way(ctx)
    require_free_channel(ctx)
    file = chosen_file(ctx, name)
    game = Playthrough(
        ctx.store.last_entry + 1,
        ctx.caller.channel_id,
        file.number,
        uploaded=file.user_id is not None,
        guided=guided,
        story=way_on.new_story(episode_of(ctx, file.number)),
    )
    return _open_lobby(ctx, None, game, file.title)


@writes
def take_up(ctx: GameContext, number: int) -> SceneView:
    """Open the lobby of a game that was put aside, in this channel."""
    game = ctx.store.playthroughs.get(number)
    if game is None or not game.is_put_aside:
        raise Refusal("That game is no longer put aside: see Play now, in /help.")
    here = ctx.store.campaigns.at(Place(ctx.caller.channel_id, ctx.caller.parent_id))
    if here.id != ctx.store.campaign.id:
        raise Refusal("This channel now has another campaign: take it up in one of its own.")
    if game.guided:
        ctx.require_gm("take up a guided episode")
    _require_one_of_its_players(ctx, game.party, "take this game up")
    make_way(ctx)
    require_free_channel(ctx)
    gathering = game.taken_up_in(ctx.caller.channel_id, ctx.store.last_entry + 1)
    return _open_lobby(ctx, game, gathering, episode_of(ctx, game.file).title)


def _open_lobby(
    ctx: GameContext, before: Playthrough | None, game: Playthrough, title: str
) -> SceneView:
    kind: EntryKind = "take_up" if before else "episode"
    ctx.record(kind, playthrough=(before, game), text=title, parent=game.scene_entry)
    # What is left in `written` is any lobby that gave way, whose card is redrawn after this move.
    ctx.written.pop()
    return scene_of(ctx, game)


def _require_one_of_its_players(ctx: GameContext, heroes: tuple[int, ...], action: str) -> None:
    if not (ctx.is_gm or any(map(ctx.owns, ctx.store.sheets.get(heroes).values()))):
        raise Refusal(f"Only one of its players or a GM may {action}: ask one of them.")


@writes
def join(ctx: GameContext, number: int, template: str | None = None) -> Joined:
    """Have the caller's hero join: the one who was in it, the active one, or a ready-made one."""
    view = scene_here(ctx, number)
    _require_room_in(ctx, view)
    hero = take_ready_made(ctx, template).sheet if template else _hero_to_bring(ctx, view)
    if hero is None:
        return Joined(EpisodeUpdate(view), None)
    joined = _enlist(ctx, view, hero)
    if joined.is_in_play and joined.now.story.needs_a_hero:
        return Joined(carry_on(ctx, joined), hero)
    ctx.written.clear()
    return Joined(EpisodeUpdate(joined), hero)


def _hero_to_bring(ctx: GameContext, view: SceneView) -> Sheet | None:
    """The caller's hero who was in it and is free, or else the active one."""
    for hero in missing_from(view):
        if ctx.owns(hero) and not _is_busy(ctx, view, hero):
            return hero
    active = hero_of(ctx, ctx.caller.user_id)
    return active if active and active.can_roll else None


def _is_busy(ctx: GameContext, view: SceneView, hero: Sheet) -> bool:
    is_in_another_episode = in_episodes(ctx).get(hero.id, view.game.id) != view.game.id
    return is_in_another_episode or battle_of(ctx, hero) is not None


def _require_room_in(ctx: GameContext, view: SceneView) -> None:
    if own := next(filter(ctx.owns, view.party), None):
        way = "press Begin when all have joined" if view.game.is_gathering else "play on"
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


@may_ask
@writes
def begin(ctx: GameContext, number: int, *, alone: bool = False) -> Begun:
    """Open the first scene. `alone` joins first, with a ready-made hero if the caller has none."""
    view = scene_here(ctx, number)
    if not view.game.is_gathering:
        raise Refusal("It has begun: use its latest card, or post that with /episode status.")
    if view.game.guided:
        ctx.require_gm("begin a guided episode")
    if view.game.has_begun:
        return Begun(_begin_again(ctx, view))
    if alone:
        view = _enlist_alone(ctx, view)
    if len(view.party) < (fewest := view.episode.heroes[0]):
        raise Refusal(
            f"It takes {fewest} to begin, not {len(view.party)}: press Join, or wait for more."
        )
    if not (ctx.is_gm or view.opening.user_id == ctx.caller.user_id):
        own_heroes_in(ctx, view)
    update = open_next(ctx, view, lambda now: way_on.open_scene(now, now.episode.start, ctx.dice))
    return Begun(update, view.party[0] if alone else None)


def _enlist_alone(ctx: GameContext, view: SceneView) -> SceneView:
    if view.party:
        raise Refusal("Someone has joined already: press Join, and then Begin.")
    hero = _hero_to_bring(ctx, view)
    if hero is None:
        hero = take_ready_made(ctx, ready_made_for(view.episode)[0]).sheet
    return _enlist(ctx, view, hero)


def _begin_again(ctx: GameContext, view: SceneView) -> EpisodeUpdate:
    """Go on with a game that was put aside, in the same visit to the same scene."""
    game = view.game
    _require_one_of_its_players(ctx, game.earlier_party, "press Begin")
    if not view.party:
        raise Refusal("Nobody has joined yet: press Join, and then Begin.")
    if missing := missing_from(view):
        ctx.confirm(BeginWithout(view.episode.title, missing))
    # The order of joining settles ties, so it is kept. So are the dead.
    party = [who for who in game.earlier_party if view.cast[who] not in missing]
    party += [who for who in game.party if who not in party]
    going_on = game.resumed(tuple(party), ctx.store.last_entry + 1)
    ctx.record("resume", playthrough=(game, going_on), parent=game.scene_entry)
    return replace(carry_on(ctx, scene_of(ctx, going_on), was_ready=True), left=view)


def ready_made_for(episode: Episode) -> list[str]:
    """The ready-made heroes, with the episode's own first."""
    return list(dict.fromkeys([*episode.ready_made, "Eteus", *READY_MADE]))


@writes
def leave(ctx: GameContext, number: int) -> EpisodeUpdate:
    """Take the caller's hero out of the party. A game that all have left is put aside."""
    view = scene_here(ctx, number)
    game, hero = view.game, own_heroes_in(ctx, view)[0]
    require_no_gms_battle(view)
    if view.battle:
        raise Refusal("The party is in a battle: Flee from it, or press Leave once it is over.")
    if view.party == [hero] and not game.is_gathering:
        aside = set_aside(ctx, view)
        ctx.written.clear()
        return EpisodeUpdate(aside, left=view)
    left = replace(game, party=tuple(who for who in game.party if who != hero.id))
    going = Step(hero, hero)
    if not game.is_gathering:
        going = step(hero, calm(hero.character))
        perils = tuple(peril for peril in game.story.perils if peril.hero != hero.id)
        left = replace(left, story=replace(game.story, perils=perils))
    if view.in_peril == [hero]:
        left = replace(left, since=ctx.store.last_entry + 1)
    ctx.record("quit", going, playthrough=(game, left), parent=game.scene_entry)
    return carry_on(ctx, after_a_peril(ctx, view), was_ready=view.is_ready)
