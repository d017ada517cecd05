"""Seeing that what the bot played at a deadline reaches its channel, however late."""

from typing import NamedTuple

from bot.play.core.context import GameContext
from bot.play.core.deadlines import note_a_move, restart
from bot.play.core.entry_view import EntryView
from bot.play.core.game import writes
from bot.play.pace.open_things import load_open
from bot.store.entry import Entry
from bot.store.shared_cards import SharedCard
from bot.store.unshown import UnshownPlay

# In seconds. Each wait is as long as all the waits before it, within these bounds.
SHORTEST_WAIT = 5
_LONGEST_WAIT = 3600
# After this long, the channel is taken to be gone or shut for good.
_GIVE_UP_AFTER = 30 * 86_400


class MissedPlay(NamedTuple):
    first_entry: int
    entries: list[EntryView]
    # The cards that it touched: those to post afresh, and those that need only be redrawn.
    under_way: list[SharedCard]
    finished: list[SharedCard]


def note(ctx: GameContext, card: SharedCard, first_entry: int) -> None:
    """In the play's own transaction, so that not even a kill can leave it untold."""
    retry_at = int(ctx.now.timestamp()) + SHORTEST_WAIT
    ctx.store.unshown.save(UnshownPlay(card, ctx.caller.channel_id, first_entry, retry_at))


@writes
def mark_shown(ctx: GameContext, card: SharedCard) -> None:
    """Discord has taken the cards of this deadline's play."""
    ctx.store.unshown.remove(card)


@writes
def put_off(ctx: GameContext, card: SharedCard) -> None:
    """Showing it has failed again, so wait longer before the next try."""
    play, now = ctx.store.unshown.find(card), int(ctx.now.timestamp())
    if play is None:
        return
    first = ctx.store.journal.get(play.first_entry)
    if first is None or (age := now - int(first.at.timestamp())) > _GIVE_UP_AFTER:
        ctx.store.unshown.remove(card)
        return
    wait = min(max(age, SHORTEST_WAIT), _LONGEST_WAIT)
    ctx.store.unshown.save(play._replace(retry_at=now + wait))


@writes
def catch_up(ctx: GameContext, card: SharedCard) -> MissedPlay | None:
    """Read back what the channel missed, and give its players the whole time again."""
    play = ctx.store.unshown.find(card)
    if play is None or not (entries := _entries_of(ctx, play)):
        return None
    cast = ctx.store.sheets.get({who for entry in entries for who in entry.cast_ids})
    public = [e for e in entries if not any(cast[who].hidden for who in e.character_ids)]
    views = [EntryView.of(entry, cast, for_gm=False) for entry in public]
    missed = MissedPlay(play.first_entry, views, under_way=[], finished=[])
    for touched in _cards_touched(card, entries):
        _restart_if_running(ctx, touched)
        # An ending is told on the episode's card alone, so that is posted even when it is over.
        if touched.kind == "episode" or load_open(ctx, touched):
            missed.under_way.append(touched)
        else:
            missed.finished.append(touched)
    return missed


def _entries_of(ctx: GameContext, play: UnshownPlay) -> list[Entry]:
    """One transaction wrote them all, so they follow each other and share their time."""
    entries: list[Entry] = []
    while entry := ctx.store.journal.get(play.first_entry + len(entries)):
        is_in_this_play = entry.details.by_bot and entry.channel_id == play.channel_id
        if not is_in_this_play or (entries and entry.at != entries[0].at):
            break
        entries.append(entry)
    return [entry for entry in entries if not entry.undone]


def _cards_touched(card: SharedCard, entries: list[Entry]) -> list[SharedCard]:
    """A scene comes before its battle, as it does in the channel."""
    scenes = [SharedCard("episode", e.details.episode) for e in entries if e.details.episode]
    boards = [SharedCard("battle", battle_id) for e in entries for battle_id in e.battle_ids]
    return list(dict.fromkeys([*scenes, card, *boards]))


def _restart_if_running(ctx: GameContext, card: SharedCard) -> None:
    deadline = ctx.store.deadlines.find(card)
    if deadline is None or deadline.due_at is None:
        return
    restart(ctx.store, card, ctx.now)
    if deadline.has_moved:
        note_a_move(ctx.store, card, ctx.now)
