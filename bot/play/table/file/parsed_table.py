"""A table file, read and checked. Its journal and portraits wait on disk, so memory stays flat."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Self

from bot.formats.episode_file.reader import read_episode
from bot.formats.portrait import require_stored_portrait
from bot.play.core.entry_view import EntryView
from bot.play.core.limits import CHARACTERS_A_CAMPAIGN
from bot.play.episodes.files import MOST_FILES
from bot.play.table.file.document import read_document, reading, version_of
from bot.play.table.file.first_version import upgraded
from bot.play.table.file.games import GameChecker, read_playthrough
from bot.play.table.file.games_of_2_0 import OldGames
from bot.play.table.file.going_on import GoingOn, going_on
from bot.play.table.file.record_readers import (
    read_battle,
    read_entry,
)
from bot.play.table.file.records import (
    CharacterRecord,
    ChoiceRecord,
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
        document = read_document(data, {"journal": self._journal, "portraits": self._portraits})
        self.version = version_of(document)
        if self.version == 1:
            with reading("the settings or the journal"):
                document = upgraded(document, self._journal, importer)
        else:
            self._number_entries()
        with reading("the settings"):
            stated = SettingsRecord.model_validate(document["settings"])
            self.settings = TableSettings(**dict(stated))
        self.battles: list[StateRecord] = document["battles"]
        self.choices: list[ChoiceRecord] = document["choices"]
        self.episodes: list[EpisodeFile] = document.get("episodes", [])
        self.playthroughs: list[StateRecord] = document.get("playthroughs", [])
        with reading("the list of characters"):
            self.sheets = _sheets(document["character_records"], document["characters"])
            _check_room(self.sheets)
        if any("story" not in record.state for record in self.playthroughs):
            self._upgrade_games()
        with reading("the list of playthroughs"):
            self.going_on: GoingOn = going_on(self.playthroughs, self.battles, self.episodes)

    def _upgrade_games(self) -> None:
        """Release 2.0.0 wrote its games, and the journal's changes to them, with no story."""
        with reading("an episode or a playthrough"):
            old = OldGames(self.playthroughs, self.episodes)
        earlier, self._journal = self._journal, Spool()
        with earlier.file:
            for item in earlier:
                with reading(f"entry #{item['number']}"):
                    self._journal.append(old.entry(item))
        with reading("a playthrough"):
            self.playthroughs = [old.game(record) for record in self.playthroughs]

    def _number_entries(self) -> None:
        previous = 0
        for place, item in enumerate(self._journal, 1):
            with reading(f"item {place:,} of the journal"):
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
        with reading("the list of battles"):
            _require_rising([battle.id for battle in self.battles])
        battles = {}
        for battle in self.battles:
            with reading(f"battle {battle.id}"):
                battles[battle.id] = read_battle(battle, same).episode
        with reading("a choice of hero"):
            for choice in self.choices:
                same.character(choice.character_id)
        with reading("a portrait"):
            pictured = []
            for portrait in self.portraits(same):
                require_stored_portrait(portrait.image)
                pictured.append(portrait.character_id)
            _require_rising(pictured)
        cast = {sheet.id: sheet for sheet in self.sheets}
        with reading("the list of episodes or of playthroughs"):
            episodes = self._checked_episodes(same)
        games = GameChecker(cast, battles, episodes)
        for number, entry in zip(self.numbers, self.entries(same), strict=True):
            with reading(f"entry #{number}"):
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
            with reading(f"playthrough {record.id}"):
                game = games[record.id] = read_playthrough(record, same)
                checker.check(game)
        for item in reversed(self._journal):
            if item["undone"] or item["kind"] == "undo" or not item.get("episode_changes"):
                continue
            with reading(f"entry #{item['number']}"):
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
            with reading(f"entry #{number}"):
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
