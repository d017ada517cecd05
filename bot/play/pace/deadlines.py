"""Meeting a deadline: a reminder when half the time has gone, and play or a pause when it is up."""

from dataclasses import dataclass

from bot.play.battle.fights import BattleView
from bot.play.core.context import GameContext
from bot.play.core.deadlines import SECONDS
from bot.play.core.game import reads, writes
from bot.play.core.refusal import Refusal
from bot.play.pace import unshown
from bot.play.pace.open_things import Open, load_open, taking_part
from bot.play.pace.playing_on import (
    Subject,
    TimeIsUp,
    has_a_player_moved,
    pause,
    play_on,
    subject_of,
)
from bot.store.deadlines import GRACE_SECONDS, Deadline
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Status

_NOTHING_WAITS = "That waits for no player now: see its latest card."


@dataclass(frozen=True, slots=True)
class Reminder:
    subject: Subject
    due_at: int
    # Whether the time was set anew, since the bot was off or its clock jumped.
    is_anew: bool


@reads
def are_on(ctx: GameContext) -> bool:
    """Whether this table plays with deadlines."""
    return ctx.settings.turn_time != "off"


@writes
def wake(
    ctx: GameContext, card: SharedCard, found_at: int, running_since: int
) -> Reminder | TimeIsUp | None:
    """Act on a deadline that was found ripe, unless a player or another process got there first."""
    store = ctx.store.deadlines
    deadline = store.find(card)
    if not (deadline and deadline.due_at and deadline.wake_at and deadline.is_ripe(found_at)):
        return None
    if ctx.store.unshown.find(card):
        # The time starts afresh when the channel has been shown the last deadline's play.
        store.save(deadline._replace(wake_at=None))
        return None
    thing = load_open(ctx, card)
    if thing is None:
        store.remove(card)
        return None

    was_running = running_since <= deadline.wake_at
    if not (was_running and 0 <= found_at - deadline.wake_at <= GRACE_SECONDS):
        due_at = int(ctx.now.timestamp()) + SECONDS[ctx.settings.turn_time] // 2
        return _remind(ctx, thing, deadline, due_at, is_anew=True)
    if deadline.wake_at < deadline.due_at:
        return _remind(ctx, thing, deadline, deadline.due_at, is_anew=False)
    if not has_a_player_moved(thing, deadline):
        return pause(ctx, thing, deadline)
    played = play_on(ctx, thing, deadline)
    if played and played.first_entry:
        unshown.note(ctx, card, played.first_entry)
    return played


def _remind(
    ctx: GameContext, thing: Open, deadline: Deadline, due_at: int, *, is_anew: bool
) -> Reminder | None:
    now = int(ctx.now.timestamp())
    ctx.store.deadlines.save(deadline._replace(set_at=now, due_at=due_at, wake_at=due_at))
    if not thing.holding_up:
        return None
    return Reminder(subject_of(ctx, thing), due_at, is_anew)


@writes
def put_off(ctx: GameContext, card: SharedCard) -> None:
    """Where the bot cannot post, skip the reminder, and then leave the deadline to Go on."""
    deadline, now = ctx.store.deadlines.find(card), int(ctx.now.timestamp())
    if deadline and deadline.due_at and deadline.is_ripe(now):
        is_to_come = deadline.set_at <= now < deadline.due_at
        wake_at = deadline.due_at if is_to_come else None
        ctx.store.deadlines.save(deadline._replace(wake_at=wake_at))


@writes
def take_up(ctx: GameContext) -> None:
    """Now that the bot can post in this channel, look again at the deadlines that it put off."""
    for deadline in ctx.store.deadlines.all():
        was_put_off = deadline.due_at is not None and deadline.wake_at is None
        if was_put_off and deadline.channel_id == ctx.caller.channel_id:
            ctx.store.deadlines.save(deadline._replace(wake_at=deadline.due_at))


@writes
def go_on(ctx: GameContext, card: SharedCard) -> TimeIsUp:
    """Once the time is up, or play is paused, have the bot play for those who are awaited."""
    if not any(s.status is Status.HERO for s in ctx.store.sheets.owned_by(ctx.caller.user_id)):
        ctx.require_gm("go on without a hero of their own")
    deadline, thing = ctx.store.deadlines.find(card), load_open(ctx, card)
    if deadline is None or thing is None:
        raise Refusal(_NOTHING_WAITS)
    if deadline.due_at and ctx.now.timestamp() < deadline.due_at:
        raise Refusal("The time is not up yet: wait for the others, or ask a GM to act for them.")
    # Where no player has moved, this press is the move, so it cannot be an outsider's.
    if not (has_a_player_moved(thing, deadline) or any(map(ctx.owns, taking_part(thing)))):
        ctx.require_gm("go on for others while none of them has moved")
    if isinstance(thing, BattleView) and all(each.character.is_foe for each in thing.fighters):
        raise Refusal("No hero has joined this battle yet: press Attack to join it.")
    played = play_on(ctx, thing, deadline)
    if played is None:
        raise Refusal(_NOTHING_WAITS)
    return played
