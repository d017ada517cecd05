"""Episode files, and the games that are played from them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Row, bindparam, delete, insert, select, update

from bot.formats.codes import without_user
from bot.store.schema import episode_files, playthroughs
from bot.store.scoped import Scoped, in_campaign
from rules.references import BattleId, CharacterId, EntryNumber


class EpisodeFile(NamedTuple):
    # The entry that stored it.
    number: int
    # Who uploaded it. None for a copy of one of the bot's own.
    user_id: int | None
    title: str
    # Whether it is on offer. One that is not is kept for the games that began with it.
    listed: bool
    text: str


@dataclass(frozen=True, slots=True)
class Vote:
    character: CharacterId
    choice: int


@dataclass(frozen=True, slots=True)
class Playthrough:
    """One game of an episode. It knows scenes by their places, so it holds no words of the file."""

    # The entry that opened it.
    id: int
    channel_id: int
    file: EntryNumber
    # Whether the file is a GM's, whose erasure must find its words.
    uploaded: bool = False
    guided: bool = False
    over: bool = False
    # Character ids, in the order of joining. The party's dead stay in it.
    party: tuple[CharacterId, ...] = ()
    allies: tuple[CharacterId, ...] = ()
    # In the order of their first visits.
    visited: tuple[int, ...] = ()
    # None while the party gathers, or once it has been stopped.
    scene: int | None = None
    scene_entry: EntryNumber | None = None
    # A player who has done nothing since this entry is absent.
    since: EntryNumber | None = None
    # What the scene is played by.
    votes: tuple[Vote, ...] = ()
    call: EntryNumber | None = None
    match: EntryNumber | None = None
    battle: BattleId | None = None

    def fields(self) -> dict[str, Any]:
        """What the journal tracks."""
        fields: dict[str, Any] = _ADAPTER.dump_python(
            self, mode="json", exclude={"id", "channel_id"}
        )
        return fields

    def with_fields(self, fields: dict[str, Any]) -> "Playthrough":
        place = {"id": self.id, "channel_id": self.channel_id}
        return _ADAPTER.validate_python(self.fields() | fields | place)


_ADAPTER = TypeAdapter(Playthrough)
_f, _p = episode_files.c, playthroughs.c
_GAMES = select(playthroughs).where(in_campaign(playthroughs))
_GAME = _GAMES.where(_p.number == bindparam("id"))
_UNDER_WAY = _GAMES.where(~_p.over)
_SAVE = update(playthroughs).where(in_campaign(playthroughs), _p.number == bindparam("id"))
_FILES = select(*(_f[name] for name in EpisodeFile._fields)).where(in_campaign(episode_files))
_FILE = _FILES.where(_f.number == bindparam("id"))


def _playthrough(row: Row[*tuple[Any, ...]]) -> Playthrough:
    return _ADAPTER.validate_python(row.state | {"id": row.number, "channel_id": row.channel_id})


def _columns(game: Playthrough) -> dict[str, Any]:
    return {
        "channel_id": game.channel_id,
        "file": game.file,
        "over": game.over,
        "state": game.fields(),
    }


class Playthroughs(Scoped):
    def get(self, number: int) -> Playthrough | None:
        return next(map(_playthrough, self._run(_GAME, id=number).all()), None)

    def all(self) -> list[Playthrough]:
        return sorted(map(_playthrough, self._run(_GAMES)), key=lambda game: game.id)

    def under_way(self) -> list[Playthrough]:
        return sorted(map(_playthrough, self._run(_UNDER_WAY)), key=lambda game: game.id)

    def add(self, *games: Playthrough) -> None:
        self._insert(insert(playthroughs), *({"number": g.id, **_columns(g)} for g in games))

    def save(self, game: Playthrough) -> None:
        self._run(_SAVE, id=game.id, **_columns(game))


class EpisodeFiles(Scoped):
    def get(self, number: int) -> EpisodeFile:
        return EpisodeFile(*self._run(_FILE, id=number).one())

    def all(self) -> list[EpisodeFile]:
        return sorted(EpisodeFile(*row) for row in self._run(_FILES))

    def titles(self) -> dict[str, int]:
        """Those that are on offer, each with its file's number."""
        listed = select(_f.title, _f.number).where(in_campaign(episode_files), _f.listed)
        return dict(sorted((title, number) for title, number in self._run(listed)))

    def copy_of(self, text: str) -> EpisodeFile | None:
        """An earlier game's copy of one of the bot's own files."""
        row = self._run(_FILES.where(_f.user_id.is_(None), _f.text == text)).first()
        return EpisodeFile(*row) if row else None

    def add(self, *files: EpisodeFile) -> None:
        self._insert(insert(episode_files), *(file._asdict() for file in files))

    def unlist(self, number: int) -> None:
        """Take it off offer, and delete it unless a game has been played from it."""
        this = (in_campaign(episode_files), _f.number == number)
        self._run(update(episode_files).where(*this), listed=False)
        if not self._run(_GAMES.where(_p.file == number)).first():
            self._run(delete(episode_files).where(*this))

    def erase_user(self, user_id: int) -> None:
        """Delete their files and the games of them, and their id from the others."""
        theirs = (in_campaign(episode_files), _f.user_id == user_id)
        of_theirs = _p.file.in_(select(_f.number).where(*theirs))
        self._run(delete(playthroughs).where(in_campaign(playthroughs), of_theirs))
        self._run(delete(episode_files).where(*theirs))
        for file in self._run(_FILES.where(_f.text.contains(str(user_id)))).all():
            this = update(episode_files).where(in_campaign(episode_files), _f.number == file.number)
            self._run(this, **without_user({"title": file.title, "text": file.text}, user_id))
