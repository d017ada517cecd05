"""Nothing that was shown or stored is lost, and nothing is stored twice or unasked."""

import json
from collections.abc import Iterator

from tools.loopback.payloads import APPLICATION_ID
from tools.soak.check_imports import find_imported
from tools.soak.moves import Move
from tools.soak.stored import Entry, Stored

# The commands whose Confirm can take a whole campaign's journal away.
_WIPES = ("/campaign delete", "/privacy erase")


def journal_faults(
    earlier: Stored | None, now: Stored, moves: list[Move], redelivered: list[Move]
) -> Iterator[str]:
    """`moves` are all that were made between the two."""
    old = earlier.entries if earlier else {}
    wipes = [move for move in moves if move.confirms in _WIPES and not move.is_refused]
    for number, entry in old.items():
        if number in now.entries:
            if _lasting(now.entries[number]) != _lasting(entry):
                yield f"#{number} was {entry}, and is now {now.entries[number]}"
        elif not wipes or entry.campaign_id in now.in_play:
            yield f"#{number} was stored, and is lost"

    makers: dict[int, Move] = {}
    new = [entry for number, entry in now.entries.items() if number not in old]
    yield from _find_makers(now, new, {move.id: move for move in moves + redelivered}, makers)
    played = set(makers.values())
    for move in redelivered:
        if move in played and not wipes:
            yield f"{move} was played again when it was delivered again"
    for move in moves:
        if move in played and move.is_refused:
            yield f"{move} was refused, and played all the same"
    yield from _lost_after_showing(now, moves, makers, wiped=bool(wipes))


def _lost_after_showing(
    now: Stored, moves: list[Move], makers: dict[int, Move], *, wiped: bool
) -> Iterator[str]:
    for move in moves:
        for number in move.numbers_shown:
            # A number that was shown and rolled back is given to the next entry.
            maker = makers.get(number)
            is_reused = maker and maker.exchange.sent_at > move.last_answered_at
            if is_reused or (number not in now.entries and not wiped):
                yield f"{move} showed #{number}, which is lost"


def _lasting(entry: Entry) -> tuple[object, ...]:
    """What neither an undo nor a user's erasure changes."""
    return entry.kind, entry.at, entry.interaction_id, entry.parts


def _find_makers(
    now: Stored, new: list[Entry], moves: dict[int, Move], makers: dict[int, Move]
) -> Iterator[str]:
    """Fills in `makers`: the move that wrote each entry. Only a move's first has its id."""
    imported: set[int] = set()
    for entry in new:
        if entry.kind == "table_import" and (move := moves.get(entry.interaction_id or 0)):
            if (numbers := find_imported(now, entry, move)) is None:
                yield f"{move} put only a part of its file in play"
            imported.update(numbers or ())

    seen = set()
    for entry in new:
        if entry.number in imported:
            continue
        if entry.user_id == APPLICATION_ID:  # check_deadlines.py sees that it is not doubled
            continue
        first = entry.interaction_id
        move = moves.get(first) if first else makers.get(entry.number - 1)
        if not (move and _may_be_by(entry, move)):
            yield f"#{entry.number} ({entry.kind}) was asked for by nobody"
            continue
        makers[entry.number] = move
        what = move, entry.kind, *(part["character"] for part in json.loads(entry.parts))
        if what in seen and move.name != "hits.form":  # which deals several at once
            yield f"#{entry.number} ({entry.kind}) doubles another entry of {move}"
        seen.add(what)


def _may_be_by(entry: Entry, move: Move) -> bool:
    return entry.channel_id == move.channel_id and entry.user_id in (move.person.id, None)
