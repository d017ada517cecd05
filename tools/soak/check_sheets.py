"""Every sheet equals what its journal adds up to."""

import json
from collections import Counter
from collections.abc import Iterator

from tools.loopback.payloads import Json
from tools.soak.stored import Sheet, Stored

# What an erasure takes out of the journal and the sheets, with no entry to say what it was.
_WORDS = {"name", "notes", "people", "weapons", "armour", "skills", "items"}


def sheet_faults(stored: Stored) -> Iterator[str]:
    unborn: Counter[int] = Counter()
    for sheet in stored.sheets:
        if sheet.deleted and not sheet.fields["name"]:
            continue  # erased, with all of its changes
        history = stored.changes.get(sheet.id, [])
        unborn[sheet.campaign_id] += not (history and history[0][1].get("exists") == [False, True])
        unknowable = set()
        if sheet.campaign_id in stored.being_redacted:
            unknowable = _WORDS | {"owner_id"}
        elif any("redacted" in changes for _, changes in history):
            unknowable = _WORDS
        yield from _differences(sheet, history, unknowable | {"redacted"})

    # A table file of version 1 brings sheets and no journal.
    for entry in stored.entries.values():
        if entry.kind == "table_import" and (brought := json.loads(entry.details))["version"] == 1:
            unborn[entry.campaign_id] -= brought["characters"]
    for campaign_id, count in (+unborn).items():
        yield f"Campaign {campaign_id} has {count} characters that no entry made"


def _differences(
    sheet: Sheet, history: list[tuple[int, Json]], unknowable: set[str]
) -> Iterator[str]:
    total: Json = {}
    for number, changes in history:
        for name in changes.keys() - unknowable:
            before, after = changes[name]
            if total.get(name, before) != before:
                yield f"Character {sheet.id} had {name} {total[name]!r}, not #{number}'s {before!r}"
            total[name] = after
    if total.pop("exists", True) == sheet.deleted:
        yield f"Character {sheet.id} and its journal differ on whether it is deleted"
    for name, value in () if sheet.deleted else total.items():
        if (held := sheet.fields.get(name)) != value:
            yield f"Character {sheet.id} has {name} {held!r}, and its journal gives {value!r}"
