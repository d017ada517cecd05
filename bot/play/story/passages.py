"""Reading the journal as every player may know it, in short transactions. A GM gets no more."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game
from bot.play.core.policy import origin_of, policy_of
from bot.play.rolls.actions import burn_chain, through_last_die
from bot.play.rolls.secrets import still_secret
from bot.play.story.sessions import Span
from bot.store.battles import Battle
from bot.store.entry import Change, Entry, Subject
from bot.store.sheets import Sheet

PAGE = 200


class Passage(NamedTuple):
    """A run of entries, oldest first, and the characters and battles in them as they now are."""

    entries: Sequence[Entry]
    cast: Mapping[int, Sheet]
    battles: Mapping[int, Battle]
    # Those of the battles that have since been stopped with no end.
    called_off: Collection[int]
    # By the id of each game of an episode.
    titles: Mapping[int, str]


async def passages(
    game: Game, caller: Caller, span: Span, character_id: int | None = None
) -> AsyncIterator[Passage]:
    """Read a span of the journal a page at a time, as any player may know it."""

    def after(ctx: GameContext, cursor: int) -> tuple[list[int], Passage]:
        page = ctx.store.journal.page(cursor, PAGE, older=False, character_id=character_id)
        numbers = [number for number in page if span.holds(number)]
        return numbers, passage_of(ctx, numbers)

    cursor = span.first - 1
    while True:
        numbers, passage = await game.read(caller, partial(after, cursor=cursor))
        yield passage
        if len(numbers) < PAGE:
            return
        cursor = numbers[-1]


def passage_of(ctx: GameContext, numbers: list[int]) -> Passage:
    """Nothing that is undone, overturned or still secret, and nothing of a hidden foe."""
    store = ctx.store
    live = [e for e in store.journal.load(numbers) if not e.undone and not policy_of(e).is_meta]
    secrets = still_secret(ctx, live)
    entries = _as_they_stand(ctx, [each for each in live if each.number not in secrets])
    cast = store.sheets.get({who for each in entries for who in each.cast_ids})
    entries = [each for each in entries if not any(cast[who].hidden for who in each.cast_ids)]
    found = map(store.battles.get, {battle for each in entries for battle in each.battle_ids})
    battles = {battle.id: battle for battle in found if battle}
    games = store.journal.load({each.details.episode for each in entries if each.details.episode})
    titles = {opening.number: opening.text for opening in games}
    return Passage(entries, cast, battles, _called_off(ctx, entries, battles), titles)


def _called_off(ctx: GameContext, entries: list[Entry], battles: Mapping[int, Battle]) -> set[int]:
    journal = ctx.store.journal
    over = {battle.id for battle in battles.values() if battle.over}
    over -= {battle for each in entries if each.kind == "end" for battle in each.battle_ids}
    latest = [number for battle in over for number in journal.live_after("battle", battle, 0, 1)]
    ends = [each for each in journal.load(latest) if each.kind == "end"]
    return over - {battle for each in ends for battle in each.battle_ids}


def _as_they_stand(ctx: GameContext, entries: list[Entry]) -> list[Entry]:
    """An action and its burns become one entry, in the place of the last burn."""
    journal = ctx.store.journal
    origins = {origin_of(e) for e in entries if policy_of(e).is_action or e.kind == "burn"}
    burns = [each for each in journal.children(origins) if each.kind == "burn"]
    chains = [
        burn_chain(first, [each for each in burns if each.parent == first.number])
        for first in journal.load({origin_of(burn) for burn in burns})
    ]
    overturned = {each.number for chain in chains for each in chain[:-1]}
    joined = {chain[-1].number: _joined(chain) for chain in chains}
    return [joined.get(each.number, each) for each in entries if each.number not in overturned]


def _joined(chain: list[Entry]) -> Entry:
    """One entry with every die of an action and its burns, and their changes added together."""
    *overturned, last = chain
    own, *struck = last.parts
    earlier = [beat for each in overturned for beat in through_last_die(each.beats)]
    fields: dict[tuple[Subject, int], dict[str, Any]] = {}
    for change in (change for each in chain for change in each.changes):
        so_far = fields.setdefault((change.subject, change.id), {})
        for name, (before, after) in change.fields.items():
            if name in so_far:
                so_far[name][1] = after
            else:
                so_far[name] = [before, after]
    return replace(
        chain[0],
        number=last.number,
        at=last.at,
        parts=(own._replace(beats=(*earlier, *own.beats)), *struck),
        changes=tuple(Change(*subject, pairs) for subject, pairs in fields.items()),
    )
