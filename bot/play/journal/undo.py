"""/undo."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import writes
from bot.play.core.limits import NameTaken
from bot.play.core.lookup import active_hero, successor
from bot.play.core.policy import origin_of, policy_of
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import game_of
from bot.play.heroes.making import making_of
from bot.play.journal.undo_order import (
    is_an_edit_for_gm,
    is_deleted_or_erased,
    needs_gm_to_undo,
    require_no_blockers,
)
from bot.play.rolls.actions import Action, load_action
from bot.play.rolls.secrets import entry_views, listed_views, still_secret
from bot.store.battles import Battle
from bot.store.entry import EXISTS, Change, Entry
from bot.store.journal import Journal
from bot.store.kinds import Details
from bot.store.playthroughs import Playthrough
from bot.store.policies import Final
from bot.store.sheets import Sheet


class Undo(Question):
    # The entry, and then all that came of it.
    numbers: list[int]
    touched: list[Sheet]
    view: EntryView = field(compare=False)
    # Those whom it made, and who will be gone for good.
    unmade: list[Sheet]


@dataclass(frozen=True, slots=True)
class Undone:
    undo: EntryView
    original: EntryView
    # If a secret burn is undone: the roll as it now stands, which no public card can show.
    restored: Action | None
    unmade: list[Sheet]
    now_active: Sheet | None
    # The entry that made a hero, if this has reopened a step of the making.
    birth: int | None
    # Whether the channel never knew of what was undone.
    unseen: bool


def _callers_latest(ctx: GameContext) -> tuple[list[Entry], dict[int, Sheet]]:
    """`_undoable`, of the caller's own latest entry."""
    latest = ctx.store.journal.latest_by(ctx.caller.user_id)
    if latest is None:
        raise Refusal("You have nothing to undo: to name an entry, find its number in /log.")
    # The last entry of a foes' turn stands for all of it.
    entry = ctx.store.journal.get(latest)
    if entry and entry.parent and policy_of(entry).in_the_foes_turn:
        latest = entry.parent
    try:
        return _undoable(ctx, latest)
    except Refusal as refusal:
        raise Refusal(
            f"Your own latest entry is #{latest}; if you meant another, give /undo the number "
            f"at the foot of its card. {refusal}"
        ) from None


def made_by(entry: Entry, sheets: Mapping[int, Sheet]) -> list[Sheet]:
    """The characters that an entry made. An episode's cast is the file's, and no loss to anyone."""
    changes = (each for each in entry.changes if each.subject == "character")
    made = (sheets[change.id] for change in changes if EXISTS in change.fields)
    return [sheet for sheet in made if not sheet.is_cast]


@may_ask
@writes
def undo(ctx: GameContext, number: int | None = None) -> Undone:
    """Take back an entry, or else the caller's latest, with all that came of it, asking first."""
    if number:
        entries, now = _undoable(ctx, number)
    else:
        entries, now = _callers_latest(ctx)
    first, unmade = entries[0], made_by(entries[0], now)
    touched = [now[who] for who in sorted({who for e in entries for who in e.character_ids})]
    ctx.confirm(Undo([e.number for e in entries], touched, entry_views(ctx, [first])[0], unmade))
    return undo_together(ctx, entries, now)


def undo_together(ctx: GameContext, entries: list[Entry], now: Mapping[int, Sheet]) -> Undone:
    """Take back these entries, oldest first in the list, as one undo. `now` is their cast."""
    first, unmade = entries[0], made_by(entries[0], now)
    was_active = None
    if unmade:
        was_active = active_hero(ctx, unmade[0].owner_id)
    then, battles, game = _take_back(ctx, entries, now)
    secret = bool(still_secret(ctx, [first]))
    steps = (Step(now[who], sheet) for who, sheet in then.items())
    match = first.details.match
    if first.kind == "match":
        match = first.number
    origin = ctx.store.journal.get(origin_of(first)) or first
    details = Details(
        battle=first.details.battle,
        round=first.details.round,
        match=match,
        call=origin.details.call,
        episode=first.details.episode,
    )
    try:
        view = ctx.record(
            "undo",
            *steps,
            battles=battles,
            playthrough=game,
            details=details,
            parent=first.number,
            secret=secret,
        )
    except NameTaken as taken:
        raise Refusal(
            f"The name {taken.name} is taken again: rename its holder with /hero edit."
        ) from None
    restored = birth = None
    if secret and first.kind == "burn":
        restored = load_action(ctx, origin.number)
    if len(then) == 1 and not unmade:
        making = making_of(ctx, view.sheet)
        if making and making.is_open:
            birth = making.birth.number
    return Undone(
        view,
        EntryView.of(first, now, for_gm=ctx.is_gm, hidden=secret),
        restored,
        unmade,
        successor(ctx, was_active),
        birth,
        unseen=secret and origin.details.by_gm,
    )


def _take_back(
    ctx: GameContext, entries: list[Entry], now: Mapping[int, Sheet]
) -> tuple[dict[int, Sheet], list[tuple[Battle, Battle]], tuple[Playthrough, Playthrough] | None]:
    """Mark entries undone. Returns the sheets as they were, and the rest as it is and as it was."""
    then: dict[int, Sheet] = {}
    battles: dict[int, tuple[Battle, Battle]] = {}
    game = game_then = ctx.store.playthroughs.get(entries[0].details.episode or 0)
    for entry in reversed(entries):
        ctx.store.journal.mark_undone(entry.number)
        for change in entry.changes:
            if change.subject == "character":
                sheet = then.get(change.id, now[change.id])
                then[change.id] = _sheet_before(sheet, change)
            elif change.subject == "episode":
                if game_then:
                    game_then = _game_before(game_then, change)
            elif change.fields:
                battle = _stored_battle(ctx, change.id)
                _, so_far = battles.get(change.id, (battle, battle))
                battles[change.id] = battle, _battle_before(so_far, change)
    if game_then and not game_then.over:
        _require_free_again(ctx, game_then)
    restored = [(battle, _in_its_channel(ctx, earlier)) for battle, earlier in battles.values()]
    _require_one_battle_a_channel(ctx, restored)
    if game and game_then:
        return then, restored, (game, game_then)
    return then, restored, None


def _require_free_again(ctx: GameContext, game: Playthrough) -> None:
    """Refuse to reopen an episode whose channel or heroes have gone on to other things."""
    others = [
        (g.channel_id, g.party) for g in ctx.store.playthroughs.under_way() if g.id != game.id
    ]
    others += [
        (b.channel_id, b.roster) for b in ctx.store.battles.under_way() if b.episode != game.id
    ]
    if any(channel == game.channel_id or set(cast) & set(game.party) for channel, cast in others):
        raise Refusal("Its channel or its heroes are in another episode or battle: end that first.")


def _with_all_that_came_of_it(journal: Journal, entry: Entry) -> list[Entry]:
    """An entry and those that are undone with it, oldest first."""
    if not policy_of(entry).undoes_children:
        return [entry]
    found = {entry.number: entry}
    fresh = [entry]
    while fresh:
        more = journal.children(each.number for each in fresh)
        for each in fresh:
            if each.kind == "battle":
                more += journal.in_battle(each.battle_ids[0])
        fresh = [each for each in more if each.number not in found and each.kind != "undo"]
        found |= {each.number: each for each in fresh}
    return [found[number] for number in sorted(found)]


def _undoable(ctx: GameContext, number: int) -> tuple[list[Entry], dict[int, Sheet]]:
    """The entry and any that go with it, oldest first, and their cast."""
    journal = ctx.store.journal
    entry = journal.get(number)
    if entry is None or not (entry.user_id == ctx.caller.user_id or listed_views(ctx, [entry])):
        raise Refusal(f"There is no entry #{number}: find the number in /log.")
    _require_right(ctx, entry)
    entries = _with_all_that_came_of_it(journal, entry)
    if len(entries) > 1:
        ctx.require_gm("undo a call or a match in which dice were rolled")
    return entries, cast_if_undoable(ctx, entries)


def cast_if_undoable(ctx: GameContext, entries: list[Entry]) -> dict[int, Sheet]:
    """The characters in these entries, unless something stands in the way of undoing them."""
    number = entries[0].number
    if ctx.store.erasures.is_under_way():
        raise Refusal("Someone's data is being erased from the log: try again in a minute.")
    sheets = ctx.store.sheets.get({who for each in entries for who in each.cast_ids})
    if is_deleted_or_erased(entries, sheets):
        raise Refusal(f"Part of #{number} has been deleted or erased: use /hero edit for the rest.")
    require_no_blockers(ctx, number, entries)
    return sheets


def _require_right(ctx: GameContext, entry: Entry) -> None:
    number = entry.number
    if entry.user_id != ctx.caller.user_id:
        ctx.require_gm("undo another's entry")
    if isinstance(final := policy_of(entry).undo, Final):
        raise Refusal(f"#{number} cannot be undone, being {final.advice}.")
    if entry.undone:
        raise Refusal(f"#{number} has been undone already: see /log.")
    if entry.details.episode and policy_of(entry).undone_with_its_scene:
        raise Refusal(
            f"#{number} is part of a scene: a GM can undo all of that, with #{entry.parent}."
        )
    if needs_gm_to_undo(entry):
        ctx.require_gm(f"undo #{number}, or any roll, rite, fury or nightfall")
    if entry.kind == "shield" and _was_attacked_since(ctx, entry):
        ctx.require_gm("undo a shield once attacks have been made at it")
    if is_an_edit_for_gm(ctx, entry):
        ctx.require_gm(f"undo #{number}, or edit, heal or delete a hero, at this table")


def _was_attacked_since(ctx: GameContext, shield: Entry) -> bool:
    """A miss touches nobody, so it would not otherwise stand in the way."""
    since = ctx.store.journal.in_battle(shield.battle_ids[0], after=shield.number)
    return any(e.kind == "attack" and e.details.target in shield.character_ids for e in since)


def _stored_battle(ctx: GameContext, battle_id: int) -> Battle:
    battle = ctx.store.battles.get(battle_id)
    if battle is None:
        raise LookupError(f"the journal names battle {battle_id}, which is not stored")
    return battle


def _sheet_before(sheet: Sheet, change: Change) -> Sheet:
    if EXISTS in change.fields:
        return sheet.as_deleted()
    return sheet.with_fields(change.before())


def _game_before(game: Playthrough, change: Change) -> Playthrough:
    if EXISTS in change.fields:
        return game.with_fields({"over": True})
    return game.with_fields(change.before())


def _battle_before(battle: Battle, change: Change) -> Battle:
    if EXISTS in change.fields:
        return replace(battle, over=True)
    return battle.with_fields(change.before())


def _in_its_channel(ctx: GameContext, battle: Battle) -> Battle:
    """An episode's battle is where its game is, which may have been taken up in another channel."""
    game = game_of(ctx, battle)
    if game is None or battle.over:
        return battle
    return replace(battle, channel_id=game.channel_id)


def _require_one_battle_a_channel(ctx: GameContext, restored: list[tuple[Battle, Battle]]) -> None:
    reopened = {then.channel_id for now, then in restored if now.over and not then.over}
    if reopened and any(each.channel_id in reopened for each in ctx.store.battles.under_way()):
        raise Refusal("Another battle has begun in that channel: undo its start, or end it, first.")
