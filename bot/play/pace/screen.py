"""/gm screen: all that a GM must keep in mind, and closing what is open."""

from dataclasses import dataclass

from bot.play.core.context import GameContext
from bot.play.core.deadlines import channel_of
from bot.play.core.entry_view import EntryView
from bot.play.core.game import reads, writes
from bot.play.core.refusal import Refusal
from bot.play.core.roster import waiting_foes
from bot.play.episodes.leaving_off import Stopping, ask_how
from bot.play.pace.open_things import Open, all_open, card_of, load_open
from bot.play.rolls.secrets import still_secret
from bot.store.entry import Entry
from bot.store.kinds import Details
from bot.store.shared_cards import Posted, SharedCard
from bot.store.sheets import Sheet, Status

_MOST_NOTES = 200


@dataclass(frozen=True, slots=True)
class Screen:
    guild_id: int
    campaign_id: int
    # Each with where its card is. A message's id is 0 if that is not known.
    open: list[tuple[Open, Posted]]
    heroes: list[Sheet]
    foes: list[Sheet]
    # The latest first.
    secret_notes: list[Entry]


@reads
def screen(ctx: GameContext) -> Screen:
    """Gather what is open, the party, prepared foes and secret notes."""
    return _screen(ctx)


def _screen(ctx: GameContext) -> Screen:
    ctx.require_gm("see the GM's screen")
    store = ctx.store
    notes = store.journal.latest_secrets("note", _MOST_NOTES)
    secret = still_secret(ctx, notes)
    return Screen(
        *store.scope,
        [(thing, _where(ctx, card_of(thing))) for thing in all_open(ctx)],
        _living_heroes(ctx),
        [foe for foe in waiting_foes(ctx) if not foe.character.down],
        [note for note in reversed(notes) if note.number in secret and note.text],
    )


def _where(ctx: GameContext, card: SharedCard) -> Posted:
    return ctx.store.shared_cards.find(card) or Posted(channel_of(ctx.store, card), 0)


def _living_heroes(ctx: GameContext) -> list[Sheet]:
    return [sheet for sheet in ctx.store.sheets.with_status(Status.HERO) if sheet.can_roll]


@writes
def close(ctx: GameContext, card: SharedCard) -> tuple[EntryView, Screen]:
    """Close a call or a match, so that nobody need roll for it."""
    ctx.require_gm("close a call or a match")
    if load_open(ctx, card) is None:
        raise Refusal("That is no longer open: use /gm screen again.")
    if card.kind == "call":
        details = Details(call=card.id)
    else:
        details = Details(match=card.id)
    return ctx.record("close", details=details, parent=card.id), _screen(ctx)


@reads
def ask_to_stop(ctx: GameContext, number: int) -> Stopping:
    """Find an episode that the GM has picked to close."""
    ctx.require_gm("close an episode from the screen")
    return ask_how(number).within(ctx)
