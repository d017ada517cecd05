"""/episode stop: who may put a game aside or end it, and which games can be taken up again."""

from datetime import datetime, timedelta
from typing import NamedTuple

from bot.play.core.context import GameContext
from bot.play.core.game import reads, writes
from bot.play.core.lobbies import close_lobby
from bot.play.core.refusal import Refusal
from bot.play.episodes.loading import current_scene, reloaded, require_no_gms_battle
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.state import SceneView
from bot.play.episodes.stopping import end_short, set_aside
from bot.play.rolls.actions import load_origin
from bot.store.entry import EntryContent

# An outsider may put aside a game that has been still for this long.
_STILL = timedelta(days=1)


class Stopping(NamedTuple):
    """A game, and how the caller may stop it."""

    view: SceneView
    may_end: bool
    is_elsewhere: bool


@reads
def ask_how(ctx: GameContext, number: int | None = None) -> Stopping:
    """Find the episode to stop: this channel's, or one whose own channel may be gone."""
    view = current_scene(ctx, number or _meant_by_stop(ctx))
    _require_right_to_put_aside(ctx, view)
    return Stopping(view, _may_end(ctx, view), view.game.channel_id != ctx.caller.channel_id)


def _meant_by_stop(ctx: GameContext) -> int | None:
    """This channel's or else the caller's own. A GM with neither means the latest."""
    games = ctx.store.playthroughs.under_way()
    heroes = {sheet.id for sheet in ctx.store.sheets.owned_by(ctx.caller.user_id)}
    found = [game for game in games if game.channel_id == ctx.caller.channel_id]
    found += [game for game in games if heroes.intersection(game.party)]
    if ctx.is_gm:
        found += reversed(games)
    if not found:
        return None
    return found[0].id


@writes
def put_aside(ctx: GameContext, number: int) -> EpisodeUpdate:
    """Free a game's channel and its heroes, until it is taken up again. A lobby just closes."""
    view = current_scene(ctx, number)
    _require_right_to_put_aside(ctx, view)
    if view.game.is_gathering:
        close_lobby(ctx, view.game)
        return _stopped(ctx, view, reloaded(ctx, view.game))
    return _stopped(ctx, view, set_aside(ctx, view))


@writes
def end(ctx: GameContext, number: int) -> EpisodeUpdate:
    """End a game for good, short of its ending."""
    view = current_scene(ctx, number)
    require_no_gms_battle(view)
    if not _may_end(ctx, view):
        raise Refusal("Only a GM, or whoever began it, may end it: put it aside instead.")
    return _stopped(ctx, view, end_short(ctx, view))


def _stopped(ctx: GameContext, before: SceneView, now: SceneView) -> EpisodeUpdate:
    ctx.skip_follow_up()
    return EpisodeUpdate(now, left=before)


def _may_end(ctx: GameContext, view: SceneView) -> bool:
    return ctx.is_gm or load_origin(ctx, view.game.id).user_id == ctx.caller.user_id


def _require_right_to_put_aside(ctx: GameContext, view: SceneView) -> None:
    require_no_gms_battle(view)
    earlier = [view.cast[who] for who in view.game.earlier_party]
    if any(map(ctx.owns, [*view.members, *earlier])) or _may_end(ctx, view):
        return
    if view.game.guided:
        raise Refusal("A GM guides that episode: ask them or its players to put it aside.")
    deadlines = [view.deadline]
    if view.battle:
        deadlines.append(view.battle.deadline)
    if any(each and each.due_at for each in deadlines):
        raise Refusal("That episode has a deadline running: ask its players to put it aside.")
    if ctx.now - _last_moved(ctx, view) < _STILL:
        raise Refusal(
            "Only its players or a GM may put it aside, until it has been still for a day: "
            "ask one of them, or use a thread."
        )


def _last_moved(ctx: GameContext, view: SceneView) -> datetime:
    journal = ctx.store.journal
    numbers = [journal.last_touch(view.game.id, "episode")]
    moves: list[EntryContent] = []
    if view.battle:
        numbers.append(view.battle.battle.round_entry)
        moves += view.battle.story
    if view.call:
        moves += [answer.view for answer in view.call.answers]
    moves += journal.load(numbers)
    return max([view.waiting_since, *(each.at for each in moves)])
