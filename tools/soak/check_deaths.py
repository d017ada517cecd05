"""In an episode, nobody dies or is doomed but by the press of their own player, or of a GM."""

import json
from collections.abc import Iterable, Iterator

from rules.character import DOOM
from tools.loopback.payloads import APPLICATION_ID, Json
from tools.soak.stored import Entry, Sheet, Stored


def fatal_entries(stored: Stored, since: float) -> Iterator[tuple[Entry, Sheet]]:
    """Each that killed or doomed a hero in an episode. An import's entries keep their old times."""
    for sheet in stored.sheets:
        if sheet.fields.get("kind") != "hero":
            continue
        for number, changes in stored.changes.get(sheet.id, []):
            entry = stored.entries[number]
            is_new = entry.at >= int(since)
            if is_new and _is_fatal(changes) and _was_in_an_episode(stored, sheet, number):
                yield entry, sheet


def death_faults(
    earlier: Stored | None, now: Stored, since: float, gms: Iterable[int]
) -> Iterator[str]:
    """Of the entries made since that time, at which the database was as `earlier`."""
    any_gm = {*gms, *_named_gms(earlier, now, since)}
    for entry, sheet in fatal_entries(now, since):
        maker = entry.user_id
        # An erasure takes away who made an entry and who owned a hero, in several steps.
        is_unknown = maker is None or entry.campaign_id in now.being_redacted
        if is_unknown and maker != APPLICATION_ID:
            continue
        if maker not in any_gm and maker != _owner_at(now, sheet, entry.number):
            yield (
                f"#{entry.number} ({entry.kind}) killed or doomed hero {sheet.id} in an episode, "
                f"and was made by {maker}, who is neither their player nor a GM"
            )


def _is_fatal(changes: Json) -> bool:
    if "exists" in changes:
        return False
    return changes.get("dead") == [False, True] or changes.get("madness", [0, 0])[1] == DOOM


def _was_in_an_episode(stored: Stored, sheet: Sheet, number: int) -> bool:
    """Just before that entry."""
    for history in stored.games.values():
        game: Json = {}
        for changed_in, changes in history:
            if changed_in < number:
                game |= {name: after for name, (_, after) in changes.items()}
        if game.get("exists") and not game["over"] and sheet.id in game["party"]:
            return True
    return False


def _owner_at(stored: Stored, sheet: Sheet, number: int) -> object:
    for changed_in, changes in stored.changes[sheet.id]:
        if changed_in > number and "owner_id" in changes:
            return changes["owner_id"][0]
    return sheet.fields["owner_id"]


def _named_gms(earlier: Stored | None, now: Stored, since: float) -> set[int | None]:
    """All whom the setting `gm` has named at any moment between the two."""
    named = now.named_gms | (earlier.named_gms if earlier else set())
    for entry in now.entries.values():
        if entry.kind == "settings" and entry.at >= int(since):
            named |= set(json.loads(entry.details)["changes"].get("gm", ()))
    return named
