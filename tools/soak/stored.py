"""The database as a kill left it, read with plain SQL so that none of the bot's code vouches."""

import json
import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tools.loopback.payloads import Json


class Entry(NamedTuple):
    number: int
    campaign_id: int
    kind: str
    at: int
    user_id: int | None
    channel_id: int
    interaction_id: int | None
    # As JSON.
    details: str
    parts: str
    undone: bool


class Sheet(NamedTuple):
    id: int
    campaign_id: int
    deleted: bool
    fields: Json


@dataclass(frozen=True)
class Stored:
    """Its entries and sheets are those of the campaigns in play."""

    integrity: list[str]
    in_play: set[int]
    with_rows: set[int]
    # The campaigns that are to be erased, and those that a user is being erased from.
    being_erased: set[int]
    being_redacted: set[int]
    entries: dict[int, Entry]
    sheets: list[Sheet]
    # A character's id -> each entry's number and changes, oldest first.
    changes: dict[int, list[tuple[int, Json]]]
    # The same for each game of an episode.
    games: dict[int, list[tuple[int, Json]]]
    # Whom each campaign's setting `gm` names.
    named_gms: set[int | None]
    # The first entry of each deadline's play that the bot has still to show.
    unshown: set[int]


def copy_aside(database: Path, folder: Path) -> Path:
    """To open the real one would recover it, and that is for the bot to do."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for file in database.parent.glob(f"{database.name}*"):
        shutil.copy(file, folder)
    return folder / database.name


def make_unshown_due(database: Path) -> None:
    """After a long run of failures the bot would wait long before its next try."""
    with closing(sqlite3.connect(database, timeout=30)) as db, db:
        db.execute("UPDATE unshown_plays SET retry_at = 0")


def count_unshown(database: Path) -> int:
    """In the database of a bot that is running."""
    with closing(sqlite3.connect(database, timeout=30)) as db:
        return len(db.execute("SELECT 1 FROM unshown_plays").fetchall())


def read(database: Path) -> Stored:
    with closing(sqlite3.connect(database)) as db:
        integrity = [line for (line,) in db.execute("PRAGMA integrity_check")]
        integrity += map(str, db.execute("PRAGMA foreign_key_check"))
        [(listed, main_settings)] = db.execute("SELECT campaigns, settings FROM guilds")
        campaigns: list[Json] = json.loads(listed)["all"] if listed else [{"id": 0}]
        in_play = {each["id"] for each in campaigns}
        settings = [json.loads(main_settings), *(each.get("settings") for each in campaigns)]
        entries = list(map(Entry._make, db.execute(f"SELECT {_ENTRY} FROM entries ORDER BY 1")))
        sheets = [_sheet(*row) for row in db.execute(f"SELECT {_SHEET} FROM characters")]
        erasures = db.execute("SELECT campaign_id, user_id FROM erasures").fetchall()
        unshown = {number for (number,) in db.execute("SELECT first_entry FROM unshown_plays")}
        changes, games = _histories(db, "character"), _histories(db, "episode")
    return Stored(
        integrity,
        in_play,
        {each.campaign_id for each in entries} | {each.campaign_id for each in sheets},
        {campaign for campaign, user_id in erasures if user_id is None},
        {campaign for campaign, user_id in erasures if user_id},
        {each.number: each for each in entries if each.campaign_id in in_play},
        [each for each in sheets if each.campaign_id in in_play],
        changes,
        games,
        {each.get("gm") for each in settings if each},
        unshown,
    )


def _histories(db: sqlite3.Connection, subject: str) -> dict[int, list[tuple[int, Json]]]:
    histories = defaultdict(list)
    for which, number, fields in db.execute(_CHANGES, [subject]):
        histories[which].append((number, json.loads(fields)))
    return histories


_ENTRY = ", ".join(Entry._fields)
_SHEET = "id, campaign_id, status, sheet, name, owner_id, hidden"
_CHANGES = "SELECT subject_id, entry, changes FROM touches WHERE subject = ? ORDER BY entry"


def _sheet(
    who: int, campaign_id: int, status: str, sheet: str, name: str, owner: int, hidden: int
) -> Sheet:
    fields = json.loads(sheet) | {"name": name, "owner_id": owner, "hidden": bool(hidden)}
    return Sheet(who, campaign_id, status == "deleted", fields)
