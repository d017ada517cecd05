"""Episode files."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from bot.formats.codes import without_user
from bot.store.schema import episode_files, playthroughs
from bot.store.scoped import Scoped, in_campaign


class EpisodeFile(NamedTuple):
    # The entry that stored it.
    number: int
    # Who uploaded it. None for a copy of one of the bot's own.
    user_id: int | None
    title: str
    # Whether it is on offer. One that is not is kept for the games that began with it.
    listed: bool
    text: str


_f, _p = episode_files.c, playthroughs.c
_GAMES = select(playthroughs).where(in_campaign(playthroughs))
_FILES = select(*(_f[name] for name in EpisodeFile._fields)).where(in_campaign(episode_files))
_FILE = _FILES.where(_f.number == bindparam("id"))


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
