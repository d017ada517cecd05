"""When the time is up: the bot plays for the silent if any player has moved, and else it pauses."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.play.battle import going_on
from bot.play.battle.fights import BattleUpdate, BattleView, battle_view
from bot.play.calls import calls
from bot.play.calls.calls import Call, load_call
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.policy import policy_of
from bot.play.episodes.loading import reloaded
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.pressing_on import without_the_silent
from bot.play.episodes.state import SceneView
from bot.play.matches import exchanges
from bot.play.matches.state import Match, load_match
from bot.play.pace.open_things import Open, card_of, load_open
from bot.store.deadlines import Deadline
from bot.store.shared_cards import Posted
from bot.store.sheets import Sheet

Pause = Literal["all away", "no moves", "no votes"]
Result = BattleUpdate | Call | Match | EpisodeUpdate


class Subject(NamedTuple):
    """What a notice is about, and where its card is."""

    thing: Open
    guild_id: int
    posted: Posted | None


@dataclass(frozen=True, slots=True)
class TimeIsUp:
    # How it stood when the time ran out, and how it stands now.
    subject: Subject
    result: Result
    played_for: tuple[Sheet, ...] = ()
    # Those for whom the bot would not roll, since the roll can doom.
    left: tuple[Sheet, ...] = ()
    # The first entry that the bot wrote, if it wrote any.
    first_entry: int | None = None
    paused: Pause | None = None


def subject_of(ctx: GameContext, thing: Open) -> Subject:
    """What a notice needs to name this thing and link to its card."""
    return Subject(thing, ctx.caller.guild_id, ctx.store.shared_cards.find(card_of(thing)))


def has_a_player_moved(thing: Open, deadline: Deadline) -> bool:
    """Whether a player has made their own move in this round, call, exchange or scene."""
    if isinstance(thing, SceneView):
        return deadline.has_moved
    if isinstance(thing, Call):
        return any(_is_by_its_player(answer.view) for answer in thing.answers)
    if isinstance(thing, Match):
        rolled = [actions[-1] for actions in thing.actions if len(actions) == thing.exchange]
        return any(_is_by_its_player(action.view) for action in rolled)
    turns = [each for each in thing.story if policy_of(each).is_turn and not each.details.by_bot]
    if thing.foes_are_due and not thing.heroes_to_act:
        return bool(turns)  # no hero is left to play for, so a GM's press for one will do
    # One who only sat the battle out has not moved in it.
    return any(_is_by_its_player(each) and each.sheet.id in thing.fight.fighters for each in turns)


def _is_by_its_player(entry: EntryView) -> bool:
    return not entry.sheet.character.is_foe and entry.user_id == entry.sheet.owner_id


def pause(ctx: GameContext, thing: Open, deadline: Deadline) -> TimeIsUp | None:
    """Stop the time until a player moves. What waits for no player just loses its deadline."""
    if thing.holding_up:
        return _paused(ctx, thing, deadline, "no moves")
    if _are_all_away(thing):
        return _paused(ctx, thing, deadline, "all away")
    ctx.store.deadlines.remove(deadline.card)
    return None


def _paused(ctx: GameContext, thing: Open, deadline: Deadline, why: Pause) -> TimeIsUp:
    _stop_the_time(ctx, deadline)
    return TimeIsUp(subject_of(ctx, thing), _as_it_is_now(ctx, thing), paused=why)


def _stop_the_time(ctx: GameContext, deadline: Deadline) -> None:
    ctx.store.deadlines.save(deadline._replace(due_at=None, wake_at=None, has_moved=False))


def _are_all_away(thing: Open) -> bool:
    """Given that it waits for no player: whether that is because those who must act are away."""
    if isinstance(thing, SceneView):
        return bool(thing.yet_to_act) and not thing.is_ready
    if isinstance(thing, BattleView):
        return bool(thing.heroes_to_act) and not thing.foes_are_due
    if isinstance(thing, Call):
        has_begun = bool(thing.answers)
    else:
        has_begun = len(thing.waiting) == 1
    return any(sheet.away for sheet in thing.waiting) and not has_begun


def _as_it_is_now(ctx: GameContext, thing: Open) -> Result:
    """Loaded once more, so that its card shows the deadline as it was left."""
    if isinstance(thing, SceneView):
        return EpisodeUpdate(reloaded(ctx, thing.game))
    if isinstance(thing, BattleView):
        return BattleUpdate([], battle_view(ctx, thing.battle.id))
    if isinstance(thing, Call):
        return load_call(ctx, thing.entry.number)
    return load_match(ctx, thing.entry.number)


def play_on(ctx: GameContext, thing: Open, deadline: Deadline) -> TimeIsUp | None:
    """Play for those who are awaited, and all that follows. None if there was nothing to play."""
    silent = thing.holding_up
    if not silent and (isinstance(thing, SceneView) or _are_all_away(thing)):
        return pause(ctx, thing, deadline)
    if isinstance(thing, SceneView) and thing.lacks_a_vote:
        return _paused(ctx, thing, deadline, "no votes")

    # If the play opens another round, exchange or scene, that sets a deadline of its own.
    if isinstance(thing, SceneView):
        _stop_the_time(ctx, deadline)
    else:
        ctx.store.deadlines.remove(deadline.card)
    next_entry = ctx.next_entry
    result = _play_for_the_silent(ctx, thing)
    has_played = ctx.store.last_entry >= next_entry
    if not (has_played or silent):
        return None
    if isinstance(thing, SceneView) and not has_played:
        return TimeIsUp(subject_of(ctx, thing), result)  # a guided scene is left to its GM
    left = _passed_over(ctx, thing)
    return TimeIsUp(
        subject_of(ctx, thing),
        result,
        played_for=tuple(sheet for sheet in silent if sheet not in left),
        left=tuple(left),
        first_entry=next_entry if has_played else None,
    )


def _play_for_the_silent(ctx: GameContext, thing: Open) -> Result:
    if isinstance(thing, SceneView):
        return _play_the_scene(ctx, thing)
    if isinstance(thing, BattleView):
        return going_on.finish_the_round(ctx, BattleUpdate([], thing))
    if isinstance(thing, Call):
        return calls.roll_for_the_rest(ctx, thing)
    heroes = [sheet for sheet in thing.waiting if not sheet.character.is_foe]
    safe = [sheet for sheet in heroes if exchanges.is_safe(ctx, thing, sheet)]
    if not safe:
        return _as_it_is_now(ctx, thing)
    return exchanges.carry_on(ctx, exchanges.roll_for(ctx.as_the_bot(), thing, safe))


def _play_the_scene(ctx: GameContext, view: SceneView) -> EpisodeUpdate:
    update = without_the_silent(ctx, view, may_leave=not view.game.guided)
    return replace(update, now=reloaded(ctx, view.game))


def _passed_over(ctx: GameContext, before: Open) -> list[Sheet]:
    """Those for whom a call or an exchange still waits after the bot's play."""
    if not isinstance(before, Call | Match):
        return []
    after = load_open(ctx, card_of(before))
    if after is None:
        return []
    if isinstance(before, Match) and isinstance(after, Match) and after.exchange > before.exchange:
        return []
    still_awaited = {sheet.id for sheet in after.holding_up}
    return [sheet for sheet in before.holding_up if sheet.id in still_awaited]
