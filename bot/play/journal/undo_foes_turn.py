"""Undo the foes' turn: a GM takes back the latest one, with all that followed it."""

from dataclasses import field
from typing import NamedTuple

from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView
from bot.play.core.game import writes
from bot.play.core.policy import policy_of
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import find_battle
from bot.play.journal.undo import Undone, cast_if_undoable, made_by, undo_together
from bot.play.journal.undo_order import known_blockers
from bot.play.rolls.secrets import entry_views
from bot.store.entry import Entry
from bot.store.policies import Final
from bot.store.sheets import Sheet


class UndoFoesTurn(Question):
    # The turn's own entry, and then all that followed it.
    numbers: list[int]
    touched: list[Sheet]
    # Foes who were made since, and who will be gone for good.
    unmade: list[Sheet]
    views: list[EntryView] = field(compare=False)


class FoesTurnUndone(NamedTuple):
    undone: Undone
    # Every entry that went, oldest first.
    views: list[EntryView]


@may_ask
@writes
def undo_foes_turn(ctx: GameContext, battle_id: int) -> FoesTurnUndone:
    """Take a battle back to just before its latest foes' turn, asking first."""
    ctx.require_gm("undo the foes' turn")
    in_battle = ctx.store.journal.in_battle(find_battle(ctx, battle_id).id)
    turns = [entry for entry in in_battle if entry.kind == "foes_turn"]
    if not turns:
        raise Refusal("The foes have had no turn in this battle: for anything else, use /undo.")
    since = [entry for entry in in_battle if entry.number >= turns[-1].number]
    # What else has happened to the same fighters, such as a typed check, must go too.
    followed = [*since, *known_blockers(ctx, since)]
    entries = [entry for entry in followed if _may_go_with_it(entry, battle_id)]
    entries.sort(key=lambda entry: entry.number)
    now = cast_if_undoable(ctx, entries)

    views = entry_views(ctx, entries)
    touched = sorted({who for entry in entries for who in entry.character_ids})
    ctx.confirm(
        UndoFoesTurn(
            [entry.number for entry in entries],
            [now[who] for who in touched],
            [sheet for entry in entries for sheet in made_by(entry, now)],
            views,
        )
    )
    return FoesTurnUndone(undo_together(ctx, entries, now), views)


def _may_go_with_it(entry: Entry, battle_id: int) -> bool:
    """A secret, or a part of something else that is under way, needs an /undo of its own."""
    details = entry.details
    if entry.secret or details.call or details.match or isinstance(policy_of(entry).undo, Final):
        return False
    is_the_storys = any(change.subject == "episode" and change.fields for change in entry.changes)
    return not is_the_storys and set(entry.battle_ids) <= {battle_id}
