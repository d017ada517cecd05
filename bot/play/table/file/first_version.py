"""Upgrading a table file of version 1, which has no ids, no battles and no journal to bring."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from bot.play.table.file.records import CharacterRecord, Json, with_ids_as_numbers
from bot.store.campaigns import TableSettings
from bot.store.entry import EXISTS


def upgraded(document: Json, journal: Iterable[Any], importer: int) -> Json:
    """The same game as version 2 has it. Only its journal says who owns each hero."""
    owners = _owners_shown_by(journal)
    records = []
    for place, each in enumerate(document["characters"], 1):
        owner_id = owners.get(each.name)
        if each.is_foe or not owner_id:
            owner_id = importer
        records.append(
            CharacterRecord(
                id=place,
                name=each.name,
                kind=each.kind,
                owner_id=owner_id,
                hidden=False,
                deleted=False,
            )
        )
    settings = (
        asdict(TableSettings()) | document["settings"] | {"damage": "named", "foes_act": "gm"}
    )
    return document | {
        "settings": settings,
        "character_records": records,
        "battles": [],
        "choices": [],
    }


def _owners_shown_by(journal: Iterable[Any]) -> dict[str, int | None]:
    """Each hero's name -> its owner. Several may have borne a name, and the last one counts."""
    owners: defaultdict[str, list[int | None]] = defaultdict(list)
    for entry in journal:
        for part in entry["parts"]:
            changes, bearers = with_ids_as_numbers(part["changes"]), owners[part["character"]]
            before, after = changes.get("owner_id", (None, None))
            if changes.get(EXISTS) == [False, True]:
                if changes.get("kind") != [None, "foe"]:
                    bearers.append(after)
            elif EXISTS in changes and bearers:
                deleter = int(entry["user_id"] or 0)
                bearers.remove(deleter if deleter in bearers else bearers[-1])
            elif "owner_id" in changes and before in bearers:
                bearers[bearers.index(before)] = after
    return {name: bearers[-1] for name, bearers in owners.items() if bearers}
