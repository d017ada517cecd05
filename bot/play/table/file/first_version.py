"""Who owns each hero of a table file of version 1, which says so only in its journal."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from bot.play.table.file.records import with_ids_as_numbers
from bot.store.entry import EXISTS


def owners_shown_by(journal: Iterable[Any]) -> dict[str, int | None]:
    """By name. The file has no ids, and a hero may bear the name of one that was deleted."""
    owners: defaultdict[str, list[int | None]] = defaultdict(list)
    for entry in journal:
        for part in entry["parts"]:
            changes, bearers = with_ids_as_numbers(part["changes"]), owners[part["character"]]
            before, after = changes.get("owner_id", (None, None))
            if changes.get(EXISTS) == [False, True]:
                bearers += [] if changes.get("kind") == [None, "foe"] else [after]
            elif EXISTS in changes and bearers:
                deleter = int(entry["user_id"] or 0)
                bearers.remove(deleter if deleter in bearers else bearers[-1])
            elif "owner_id" in changes and before in bearers:
                bearers[bearers.index(before)] = after
    return {name: bearers[-1] for name, bearers in owners.items() if bearers}
