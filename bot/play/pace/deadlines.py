"""What the bot does when half the time has gone, and when it is up."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.play.battle import going_on
from bot.play.battle.fights import BattleUpdate, BattleView, battle_view
from bot.play.calls import calls
from bot.play.calls.calls import Call, load_call
from bot.play.core.context import GameContext
from bot.play.core.deadlines import SECONDS
from bot.play.core.game import writes
from bot.play.core.refusal import Refusal
from bot.play.episodes.going_on import without_the_silent
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.state import SceneView, reloaded
from bot.play.matches import exchanges
from bot.play.matches.state import Match, load_match
from bot.play.pace.open_things import Open, load_open
from bot.store.deadlines import GRACE_SECONDS, Deadline
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet, Status

# After this many deadlines in a row with no person's move, play is paused.
MOST_MISSES = 2


@dataclass(frozen=True, slots=True)
class Reminder:
    thing: Open
    due_at: int
    # Whether the time was set anew, since the bot was off or its clock jumped.
    is_anew: bool


@dataclass(frozen=True, slots=True)
class TimeIsUp:
    # How it stands after the bot has played.
    result: BattleUpdate | Call | Match | EpisodeUpdate
    played_for: list[Sheet]
    # Those for whom it would not roll, since the roll can doom.
    left: list[Sheet]
    paused: Literal["all away", "no moves", "no votes"] | None


@writes
def wake(
    ctx: GameContext, card: SharedCard, found_at: int, running_since: int
) -> Reminder | TimeIsUp | None:
    """Act on a deadline that was found ripe, unless a player or another process got there first."""
    store, now = ctx.store.deadlines, int(ctx.now.timestamp())
    deadline = store.find(card)
    if not (deadline and deadline.due_at and deadline.wake_at and deadline.is_ripe(found_at)):
        return None
    if (thing := load_open(ctx, card)) is None:
        store.remove(card)
        return None
    is_on_time = (
        running_since <= deadline.wake_at and 0 <= found_at - deadline.wake_at <= GRACE_SECONDS
    )
    if is_on_time and deadline.wake_at == deadline.due_at:
        return _time_is_up(ctx, thing, deadline)
    due_at = deadline.due_at if is_on_time else now + SECONDS[ctx.settings.turn_time] // 2
    store.save(deadline._replace(set_at=now, due_at=due_at, wake_at=due_at))
    return Reminder(thing, due_at, is_anew=not is_on_time) if thing.holding_up else None


@writes
def put_off(ctx: GameContext, card: SharedCard) -> None:
    """Where the bot cannot post, skip the reminder, and then leave the deadline to Go on."""
    deadline, now = ctx.store.deadlines.find(card), int(ctx.now.timestamp())
    if deadline and deadline.due_at and deadline.is_ripe(now):
        is_to_come = deadline.set_at <= now < deadline.due_at
        ctx.store.deadlines.save(deadline._replace(wake_at=deadline.due_at if is_to_come else None))


@writes
def go_on(ctx: GameContext, card: SharedCard) -> TimeIsUp:
    """Once the time is up, or play is paused, have the bot play for those who are awaited."""
    if not any(s.status is Status.HERO for s in ctx.store.sheets.owned_by(ctx.caller.user_id)):
        ctx.require_gm("go on without a hero of their own")
    deadline, thing = ctx.store.deadlines.find(card), load_open(ctx, card)
    if deadline and thing and ctx.now.timestamp() < (deadline.due_at or 0):
        raise Refusal("The time is not up yet: wait for the others, or ask a GM to act for them.")
    played = (
        _time_is_up(ctx, thing, deadline._replace(has_moved=True)) if deadline and thing else None
    )
    if played is None:
        raise Refusal("That waits for no player now: see its latest card.")
    return played


def _time_is_up(ctx: GameContext, thing: Open, deadline: Deadline) -> TimeIsUp | None:
    store, card, silent = ctx.store.deadlines, deadline.card, thing.holding_up
    misses = 0 if deadline.has_moved else deadline.misses + 1
    # If the bot's play opens another round or exchange, that sets this going again.
    stopped = deadline._replace(due_at=None, wake_at=None, misses=misses, has_moved=False)
    store.save(stopped)
    if isinstance(thing, SceneView):
        return _scene_time_is_up(ctx, thing, stopped)
    if not silent and _are_all_away(thing):
        return TimeIsUp(_as_it_is(ctx, thing, card), [], [], "all away")
    before = ctx.store.last_entry
    result = _play_for_the_silent(ctx, thing)
    going = store.find(card)
    after = load_open(ctx, card)
    is_paused = misses >= MOST_MISSES and bool(after and after.holding_up) and going != stopped
    if is_paused:
        store.save(stopped)
    elif going == stopped:
        store.remove(card)
    if ctx.store.last_entry == before and not silent:
        return None
    left = [
        s for s in silent if going == stopped and after and s.id in {x.id for x in after.holding_up}
    ]
    played_for = [sheet for sheet in silent if sheet not in left]
    return TimeIsUp(
        _as_it_is(ctx, result, card), played_for, left, "no moves" if is_paused else None
    )


def _scene_time_is_up(ctx: GameContext, view: SceneView, stopped: Deadline) -> TimeIsUp | None:
    if not view.holding_up:
        is_all_away = view.yet_to_act and not view.is_ready
        return (
            TimeIsUp(EpisodeUpdate(reloaded(ctx, view.game)), [], [], "all away")
            if is_all_away
            else None
        )
    update = without_the_silent(ctx, view, may_leave=not view.game.guided)
    if view.result_so_far is None:
        return TimeIsUp(replace(update, now=reloaded(ctx, view.game)), [], [], "no votes")
    is_paused = stopped.misses >= MOST_MISSES and bool(update.now.holding_up)
    if is_paused:
        ctx.store.deadlines.save(stopped)
    update = replace(update, now=reloaded(ctx, view.game))
    return TimeIsUp(update, view.holding_up, [], "no moves" if is_paused else None)


def _are_all_away(thing: BattleView | Call | Match) -> bool:
    if isinstance(thing, BattleView):
        return bool(thing.heroes_to_act) and not thing.foes_are_due
    has_begun = thing.answers if isinstance(thing, Call) else len(thing.waiting) == 1
    return any(sheet.away for sheet in thing.waiting) and not has_begun


def _play_for_the_silent(
    ctx: GameContext, thing: BattleView | Call | Match
) -> BattleUpdate | Call | Match:
    if isinstance(thing, BattleView):
        return going_on.finish_the_round(ctx, BattleUpdate([], thing))
    if isinstance(thing, Call):
        return calls.roll_for_the_rest(ctx, thing)
    heroes = [sheet for sheet in thing.waiting if not sheet.character.is_foe]
    safe = [sheet for sheet in heroes if exchanges.is_safe(ctx, thing, sheet)]
    return (
        exchanges.carry_on(ctx, exchanges.roll_for(ctx.as_the_bot(), thing, safe))
        if safe
        else thing
    )


def _as_it_is(
    ctx: GameContext, result: BattleUpdate | BattleView | Call | Match, card: SharedCard
) -> BattleUpdate | Call | Match:
    """Loaded once more, so that its card shows the deadline as it was left."""
    if isinstance(result, Call | Match):
        return load_call(ctx, card.id) if isinstance(result, Call) else load_match(ctx, card.id)
    now = battle_view(ctx, card.id)
    return replace(result, now=now) if isinstance(result, BattleUpdate) else BattleUpdate([], now)
