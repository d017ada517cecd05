"""A table file, read and checked. Its journal and portraits wait on disk, so memory stays flat."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from pydantic import ValidationError

from bot.formats import hero_file
from bot.formats.episode_file.reader import read_episode
from bot.formats.hero_file import whole_number
from bot.formats.portrait import require_stored_portrait
from bot.formats.table_file.json_stream import members
from bot.formats.table_file.writer import FORMAT, VERSION
from bot.formats.text import shorten
from bot.formats.unreadable import Unreadable
from bot.play.core.entry_view import EntryView
from bot.play.core.limits import CHARACTERS_A_CAMPAIGN
from bot.play.episodes.files import MOST_FILES
from bot.play.table.file.first_version import upgraded
from bot.play.table.file.games import GameChecker, read_playthrough
from bot.play.table.file.games_of_2_0 import OldGames
from bot.play.table.file.going_on import GoingOn, going_on
from bot.play.table.file.record_readers import (
    read_battle,
    read_battle_record,
    read_character,
    read_entry,
    read_episode_file,
)
from bot.play.table.file.records import (
    CharacterRecord,
    ChoiceRecord,
    EntryHead,
    EntryRecord,
    PortraitRecord,
    SettingsRecord,
    StateRecord,
)
from bot.play.table.file.renumbering import Renumbering
from bot.play.table.file.spool import Spool
from bot.store.campaigns import TableSettings
from bot.store.entry import Entry
from bot.store.episode_files import EpisodeFile
from bot.store.kinds import TableImportDetails
from bot.store.playthroughs import Playthrough
from bot.store.portraits import Portrait
from bot.store.sheets import COUNTED, Sheet
from rules.character import Character
from rules.episodes.episode import Episode
from rules.names import fold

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
def _reading(what: str) -> Iterator[None]:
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


class ParsedTable:
    """Reading and checking take long, so they belong on a thread."""

    def __init__(self) -> None:
        self._journal, self._portraits = Spool(), Spool()
        self.numbers = array("q")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._journal.file.close()
        self._portraits.file.close()

    def read(self, data: bytes, importer: int) -> None:
        document = self._split(data)
        self.version = _version(document)
        if self.version == 1:
            with _reading("the settings or the journal"):
                document = upgraded(document, self._journal, importer)
        else:
            self._number_entries()
        with _reading("the settings"):
            stated = SettingsRecord.model_validate(document["settings"])
            self.settings = TableSettings(**dict(stated))
        self.battles: list[StateRecord] = document["battles"]
        self.choices: list[ChoiceRecord] = document["choices"]
        self.episodes: list[EpisodeFile] = document.get("episodes", [])
        self.playthroughs: list[StateRecord] = document.get("playthroughs", [])
        with _reading("the list of characters"):
            self.sheets = _sheets(document["character_records"], document["characters"])
            _check_room(self.sheets)
        if any("story" not in record.state for record in self.playthroughs):
            self._upgrade_games()
        with _reading("the list of playthroughs"):
            self.going_on: GoingOn = going_on(self.playthroughs, self.battles, self.episodes)

    def _upgrade_games(self) -> None:
        """Release 2.0.0 wrote its games, and the journal's changes to them, with no story."""
        with _reading("an episode or a playthrough"):
            old = OldGames(self.playthroughs, self.episodes)
        earlier, self._journal = self._journal, Spool()
        with earlier.file:
            for item in earlier:
                with _reading(f"entry #{item['number']}"):
                    self._journal.append(old.entry(item))
        with _reading("a playthrough"):
            self.playthroughs = [old.game(record) for record in self.playthroughs]

    def _split(self, data: bytes) -> dict[str, Any]:
        """Each item is checked as it comes, so that a bad file is refused at its first fault."""
        document: dict[str, Any] = {}
        spools = {"journal": self._journal, "portraits": self._portraits}
        counts: Counter[str] = Counter()
        for key, value in members(data):
            name = key.removesuffix("[]")
            is_an_item = key != name
            if is_an_item:
                if name not in _ITEMS:
                    name = "unknown lists"
                counts[name] += 1
                noun, read = _ITEMS.get(name, ("", id))
                with _reading(f"{noun} {counts[name]:,}"):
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

    def _number_entries(self) -> None:
        previous = 0
        for place, item in enumerate(self._journal, 1):
            with _reading(f"item {place:,} of the journal"):
                number = int(item["number"])
                if number <= previous:
                    raise ValueError("its number must be higher than the one before")
                self.numbers.append(number)
                previous = number

    def check(self, draw: Callable[[EntryView], object]) -> None:
        """Go through all that an import will. An entry is good only if `draw` can show it."""
        same = Renumbering(
            {sheet.id: sheet.id for sheet in self.sheets},
            {battle.id: battle.id for battle in self.battles},
            self.numbers,
            1,
        )
        with _reading("the list of battles"):
            _require_rising([battle.id for battle in self.battles])
        battles = {}
        for battle in self.battles:
            with _reading(f"battle {battle.id}"):
                battles[battle.id] = read_battle(battle, same).episode
        with _reading("a choice of hero"):
            for choice in self.choices:
                same.character(choice.character_id)
        with _reading("a portrait"):
            pictured = []
            for portrait in self.portraits(same):
                require_stored_portrait(portrait.image)
                pictured.append(portrait.character_id)
            _require_rising(pictured)
        cast = {sheet.id: sheet for sheet in self.sheets}
        with _reading("the list of episodes or of playthroughs"):
            episodes = self._checked_episodes(same)
        games = GameChecker(cast, battles, episodes)
        for number, entry in zip(self.numbers, self.entries(same), strict=True):
            with _reading(f"entry #{number}"):
                own = {who: cast[who] for who in entry.cast_ids}
                draw(EntryView.of(entry, own, for_gm=True))
                games.note(entry)
        self._check_games(games, same)

    def _checked_episodes(self, same: Renumbering) -> dict[int, Episode]:
        _require_rising([file.number for file in self.episodes])
        _require_rising([record.id for record in self.playthroughs])
        if sum(file.listed for file in self.episodes) > MOST_FILES:
            raise ValueError(f"a campaign holds {MOST_FILES} episodes at most")
        return {same.entry(file.number): read_episode(file.text) for file in self.episodes}

    def _check_games(self, checker: GameChecker, same: Renumbering) -> None:
        """Each must be playable as it is, and as any run of undos would leave it."""
        games = {}
        for record in self.playthroughs:
            with _reading(f"playthrough {record.id}"):
                game = games[record.id] = read_playthrough(record, same)
                checker.check(game)
        for item in reversed(self._journal):
            if item["undone"] or item["kind"] == "undo" or not item.get("episode_changes"):
                continue
            with _reading(f"entry #{item['number']}"):
                entry = EntryRecord.model_validate(item)
                number = entry.details.get("episode")
                if number in games:
                    changes = same.changes(Playthrough, entry.episode_changes)
                    games[number] = checker.before(games[number], changes)

    def portraits(self, new: Renumbering) -> Iterator[Portrait]:
        if self.version == 1:
            return
        for item in self._portraits:
            record = PortraitRecord.model_validate(item)
            yield Portrait(new.character(record.character_id), record.user_id, record.jpeg)

    def entries(self, new: Renumbering) -> Iterator[Entry]:
        kinds = {sheet.id: sheet.character.kind for sheet in self.sheets}
        openings: set[tuple[str, int]] = set()
        for number, item in zip(self.numbers, self._journal, strict=False):
            with _reading(f"entry #{number}"):
                entry = read_entry(EntryRecord.model_validate(item), new, kinds)
                for kind, opening in (("call", entry.details.call), ("match", entry.details.match)):
                    if opening and (kind, opening) not in openings:
                        raise ValueError(f"#{item['details'][kind]} is not a {kind}")
            if entry.kind in ("call", "match"):
                openings.add((entry.kind, entry.number))
            yield entry

    @property
    def summary(self) -> TableImportDetails:
        return TableImportDetails(
            version=self.version,
            characters=sum(not sheet.deleted for sheet in self.sheets),
            entries=len(self.numbers),
            battles=self.going_on.gms_battles,
            episodes=len(self.going_on.begun),
            lobbies=self.going_on.lobbies,
        )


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


def _version(document: dict[str, Any]) -> int:
    version = whole_number(document.get("version"))
    if "format" not in document or version not in _LISTS_OF_VERSION:
        raise Unreadable("That is not a table file: use one from /table export.")
    for key in sorted(_LISTS_OF_VERSION[version]):
        if not isinstance(document.get(key), list):
            raise Unreadable(f"That table file has no list of “{key}”: export the table again.")
    return version


def _sheets(records: list[CharacterRecord], characters: list[Character]) -> list[Sheet]:
    _require_rising([record.id for record in records])
    living = [record for record in records if not record.deleted]
    if [(r.name, r.kind) for r in living] != [(c.name, c.kind) for c in characters]:
        raise ValueError("characters and character_records do not match")
    whole = {record.id: character for record, character in zip(living, characters, strict=True)}
    return [
        Sheet(
            r.id,
            r.owner_id,
            whole.get(r.id) or Character(name=r.name, kind=r.kind),
            r.deleted,
            r.hidden,
            r.away,
        )
        for r in records
    ]


def _require_rising(ids: list[int]) -> None:
    if ids != sorted(set(ids)) or 0 in ids:
        raise ValueError("each id must be higher than the one before")


def _check_room(sheets: list[Sheet]) -> None:
    counted = (sheet for sheet in sheets if sheet.status in COUNTED)
    names = Counter((fold(each.name), each.character.kind, each.is_cast) for each in counted)
    if names.total() > CHARACTERS_A_CAMPAIGN:
        raise ValueError(f"a table holds {CHARACTERS_A_CAMPAIGN:,} at most")
    for (name, *_), times in names.most_common(1):
        if times > 1:
            raise ValueError(f"two are called {name}")
