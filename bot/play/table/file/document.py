"""A table file's keys and lists, refused at the first item that is not valid."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from bot.formats import hero_file
from bot.formats.hero_file import whole_number
from bot.formats.table_file.json_stream import members
from bot.formats.table_file.writer import FORMAT, VERSION
from bot.formats.text import shorten
from bot.formats.unreadable import Unreadable
from bot.play.table.file.record_readers import (
    read_battle_record,
    read_character,
    read_episode_file,
)
from bot.play.table.file.records import (
    CharacterRecord,
    ChoiceRecord,
    EntryHead,
    PortraitRecord,
    StateRecord,
)
from bot.play.table.file.spool import Spool

# Each list's key -> what its items are called, and how one is read.
_ITEMS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "characters": ("character", read_character),
    "journal": ("journal item", EntryHead.model_validate),
    "character_records": ("character record", CharacterRecord.model_validate),
    "battles": ("battle", read_battle_record),
    "episodes": ("episode", read_episode_file),
    "playthroughs": ("playthrough", StateRecord.model_validate),
    "choices": ("choice", ChoiceRecord.model_validate),
    "portraits": ("portrait", PortraitRecord.model_validate),
}
# Before 2.0 there were no episodes, so their lists may be missing.
_LISTS_OF_VERSION = {1: ["characters", "journal"], 2: _ITEMS.keys() - {"episodes", "playthroughs"}}
# The most items in any list but the journal. Retired foes and old battles have no other limit.
_MOST_ITEMS = 50_000
_MOST_FIGHTERS = 500_000


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Whatever goes wrong in reading a stranger's record is a fault of the file."""
    try:
        yield
    except Unreadable:
        raise
    except Exception as error:  # noqa: BLE001
        raise Unreadable(
            f"In that table file, {what} is not valid ({shorten(_cause(error), 150)}): "
            "export the table again, and upload that file as it is."
        ) from None


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")
    if isinstance(error, KeyError):
        return f"{error} is missing"
    if isinstance(error, ValueError):
        return str(error)
    return "its parts do not fit together"


def read_document(data: bytes, spools: Mapping[str, Spool]) -> dict[str, Any]:
    """Check each item as it comes, and send those of the long lists to their `spools`."""
    document: dict[str, Any] = {}
    counts: Counter[str] = Counter()
    for key, value in members(data):
        name = key.removesuffix("[]")
        is_an_item = key != name
        if is_an_item:
            if name not in _ITEMS:
                name = "unknown lists"
            counts[name] += 1
            noun, read = _ITEMS.get(name, ("", id))
            with reading(f"{noun} {counts[name]:,}"):
                item = read(value)
            if name in spools:
                spools[name].append(value)
            elif name in _ITEMS:
                document[name].append(item)
            if name == "battles":
                counts["fighters"] += _fighters_in(item)
            _require_few(counts, name)
        elif name in document:
            raise Unreadable(f"That file has “{key}” twice: export the table again.")
        elif name in ("format", "version", "settings", *_ITEMS):
            document[key] = value
            _require_our_format(document)
    return document


def _fighters_in(battle: StateRecord) -> int:
    return len(battle.state) + len(battle.state["roster"])


def _require_few(counts: Counter[str], name: str) -> None:
    if (name != "journal" and counts[name] > _MOST_ITEMS) or counts["fighters"] > _MOST_FIGHTERS:
        raise Unreadable(f"That file's “{shorten(name, 40)}” is larger than any game makes it.")


def _require_our_format(document: dict[str, Any]) -> None:
    """Refuse another kind of file at once, so that a long one is not read for nothing."""
    if document.get("format") == hero_file.FORMAT:
        raise Unreadable("That is a hero file, not a table file: bring it in with /hero import.")
    if document.get("format", FORMAT) != FORMAT:
        raise Unreadable("That is not a table file: use one from /table export.")
    if "format" in document and (whole_number(document.get("version")) or 0) > VERSION:
        raise Unreadable(
            "That table file is from a newer release: ask whoever hosts the bot to upgrade it."
        )


def version_of(document: dict[str, Any]) -> int:
    """The version of a table file that has all the lists of that version."""
    version = whole_number(document.get("version"))
    if "format" not in document or version not in _LISTS_OF_VERSION:
        raise Unreadable("That is not a table file: use one from /table export.")
    for key in sorted(_LISTS_OF_VERSION[version]):
        if not isinstance(document.get(key), list):
            raise Unreadable(f"That table file has no list of “{key}”: export the table again.")
    return version
