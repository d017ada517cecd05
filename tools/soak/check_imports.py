"""An imported game is in play whole, or not at all."""

import gzip
import json
from collections.abc import Iterator
from datetime import datetime

from tools.soak.moves import Move
from tools.soak.stored import Entry, Stored


def campaign_faults(stored: Stored) -> Iterator[str]:
    for campaign_id in stored.in_play & stored.being_erased:
        yield f"Campaign {campaign_id} is in play, and is also to be erased"
    for campaign_id in stored.with_rows - stored.in_play - stored.being_erased:
        yield f"Campaign {campaign_id} is not in play, and nothing will erase its rows"


def find_imported(stored: Stored, entry: Entry, move: Move) -> range | None:
    """The numbers of the entries that the move's file brought. None if any of it is missing."""
    is_zipped = move.upload.startswith(b"\x1f\x8b")
    file = json.loads(gzip.decompress(move.upload) if is_zipped else move.upload)
    sheets = [each for each in stored.sheets if each.campaign_id == entry.campaign_id]
    if len(sheets) < len(file.get("character_records", file["characters"])):
        return None
    if file["version"] == 1 or not file["journal"]:
        return range(0)

    wanted = [(e["kind"], datetime.fromisoformat(e["at"]).timestamp()) for e in file["journal"]]
    held = {
        each.number: (each.kind, each.at)
        for each in stored.entries.values()
        if each.campaign_id == entry.campaign_id and each.interaction_id is None
    }
    runs = (range(number, number + len(wanted)) for number in held if held[number] == wanted[0])
    return next((run for run in runs if list(map(held.get, run)) == wanted), None)
