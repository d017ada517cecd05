"""Opening an episode or taking one up, and beginning it with the party that has gathered."""

from dataclasses import replace
from typing import NamedTuple

from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.game import writes
from bot.play.core.lobbies import make_way
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import require_free_channel
from bot.play.episodes.files import chosen_file, episode_of
from bot.play.episodes.going_on import carry_on
from bot.play.episodes.joining import enlist_alone, missing_from
from bot.play.episodes.loading import (
    own_heroes_in,
    scene_here,
    scene_of,
)
from bot.play.episodes.opening import EpisodeUpdate, open_next
from bot.play.episodes.state import SceneView
from bot.store.campaigns import Place
from bot.store.kinds import EntryKind
from bot.store.playthroughs import Playthrough
from bot.store.sheets import Sheet
from rules.episodes import way_on


class Begun(NamedTuple):
    update: EpisodeUpdate
    # The hero who joined by Play alone.
    joined: Sheet | None = None
    # Whether a player opened it and began it, and never joined.
    is_left_out: bool = False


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
        ctx.next_entry,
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
    gathering = game.taken_up_in(ctx.caller.channel_id, ctx.next_entry)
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
        view = enlist_alone(ctx, view)
    if len(view.party) < (fewest := view.episode.heroes[0]):
        raise Refusal(
            f"It takes {fewest} to begin, not {len(view.party)}: press Join, or wait for more."
        )
    has_opened_it = view.opening.user_id == ctx.caller.user_id
    if not (ctx.is_gm or has_opened_it):
        own_heroes_in(ctx, view)
    update = open_next(ctx, view, lambda now: way_on.open_scene(now, now.episode.start, ctx.dice))
    if alone:
        return Begun(update, joined=view.party[0])
    has_joined = any(map(ctx.owns, view.party))
    return Begun(update, is_left_out=not (has_joined or ctx.is_gm))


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
    going_on = game.resumed(tuple(party), ctx.next_entry)
    ctx.record("resume", playthrough=(game, going_on), parent=game.scene_entry)
    return replace(carry_on(ctx, scene_of(ctx, going_on), was_ready=True), left=view)
