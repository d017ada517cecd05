"""An entry as rows of the tables `entries` and `touches`, and back."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Row

from bot.formats.stored_beats import read_beat, write_beat
from bot.store.entry import Change, Entry, Part
from bot.store.kinds import read_details, write_details


def entry_row(entry: Entry, interaction_id: int | None) -> dict[str, Any]:
    return {
        "number": entry.number,
        "kind": entry.kind,
        "at": int(entry.at.timestamp()),
        "user_id": entry.user_id,
        "channel_id": entry.channel_id,
        "interaction_id": interaction_id,
        "parent": entry.parent,
        "secret": entry.secret,
        "undone": entry.undone,
        "text": entry.text,
        "details": write_details(entry.kind, entry.details),
        "parts": [
            {"character": part.character_id, "beats": [write_beat(beat) for beat in part.beats]}
            for part in entry.parts
        ],
    }


def touch_rows(entry: Entry) -> list[dict[str, Any]]:
    return [
        {"entry": entry.number, "subject": subject, "subject_id": subject_id, "changes": fields}
        for subject, subject_id, fields in entry.changes
    ]


def read_entry(row: Row[*tuple[Any, ...]], touches: Iterable[Row[*tuple[Any, ...]]]) -> Entry:
    parts = (Part(part["character"], tuple(map(read_beat, part["beats"]))) for part in row.parts)
    return Entry(
        number=row.number,
        kind=row.kind,
        at=datetime.fromtimestamp(row.at, UTC),
        user_id=row.user_id,
        channel_id=row.channel_id,
        parent=row.parent,
        secret=row.secret,
        undone=row.undone,
        text=row.text,
        details=read_details(row.kind, row.details),
        parts=tuple(parts),
        changes=tuple(Change(each.subject, each.subject_id, each.changes) for each in touches),
    )
