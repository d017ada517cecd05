"""Episode files. The text of one of the bot's own is kept once, for all campaigns."""

import hashlib
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select, update

from bot.formats.codes import without_user
from bot.formats.episode_file import shipped
from bot.store.schema import episode_files, playthroughs, shipped_texts
from bot.store.scoped import Scoped, in_campaign, insert_if_new
from bot.store.sqlite.prepared import Prepared


class EpisodeFile(NamedTuple):
    # The entry that stored it.
    number: int
    # Who uploaded it. None for one of the bot's own.
    user_id: int | None
    title: str
    # Whether it is on offer. One that is not is kept for the games that began with it.
    listed: bool
    text: str
    # Whether players may start it, and not only GMs.
    is_open: bool = False


class FileHead(NamedTuple):
    """A file without its text."""

    number: int
    user_id: int | None
    title: str
    is_open: bool


_f, _p, _s = episode_files.c, playthroughs.c, shipped_texts.c
_GAMES = select(playthroughs).where(in_campaign(playthroughs))
_THIS = (in_campaign(episode_files), _f.number == bindparam("id"))
_HEADS = select(*(_f[name] for name in FileHead._fields)).where(in_campaign(episode_files))
_LISTED = _HEADS.where(_f.listed)
_DIGEST = Prepared(select(_f.digest).where(*_THIS))
_FILES = (
    select(_f.number, _f.user_id, _f.title, _f.listed, func.coalesce(_f.text, _s.text), _f.is_open)
    .outerjoin_from(episode_files, shipped_texts, _f.digest == _s.digest)
    .where(in_campaign(episode_files))
)
_FILE = _FILES.where(_f.number == bindparam("id"))


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


# Their texts are held for good, so remembering them costs nothing.
_digest_of_shipped = lru_cache(digest_of)


class EpisodeFiles(Scoped):
    def get(self, number: int) -> EpisodeFile:
        return EpisodeFile(*self._run(_FILE, id=number).one())

    def digest(self, number: int) -> str:
        """What tells a file's text from any other. It costs the same whatever the text's size."""
        [row] = self._run_prepared(_DIGEST, {"id": number})
        return str(row.digest)

    def all(self) -> list[EpisodeFile]:
        return [EpisodeFile(*row) for row in self._run(_FILES.order_by(_f.number))]

    def listed(self) -> list[FileHead]:
        """Those that are on offer, by title."""
        return sorted((FileHead(*row) for row in self._run(_LISTED)), key=lambda file: file.title)

    def titles(self) -> dict[str, int]:
        """Those that are on offer, each with its file's number."""
        return {file.title: file.number for file in self.listed()}

    def copy_of(self, text: str) -> FileHead | None:
        """The file from which an earlier game played this text of the bot's own."""
        same = _HEADS.where(_f.user_id.is_(None), _f.digest == _digest_of_shipped(text))
        row = self._run(same).first()
        if not row:
            return None
        return FileHead(*row)

    def add(self, *files: EpisodeFile) -> None:
        self._insert(insert(episode_files), *map(self._row_of, files))

    def _row_of(self, file: EpisodeFile) -> dict[str, Any]:
        digest = digest_of(file.text)
        row = {**file._asdict(), "digest": digest}
        if file.user_id is None and self._share(file.text, digest):
            row["text"] = None
        return row

    def _share(self, text: str, digest: str) -> bool:
        """A shared text is never deleted, so it must be the bot's whatever a table file says."""
        if self._connection.scalar(select(_s.digest).where(_s.digest == digest)):
            return True
        if not any(text == shipped.shipped_text(name) for name in shipped.SHIPPED):
            return False
        adding = insert_if_new(self._connection, shipped_texts)
        self._connection.execute(adding, {"digest": digest, "text": text})
        return True

    def set_open(self, number: int, *, is_open: bool) -> None:
        self._run(update(episode_files).where(*_THIS), id=number, is_open=is_open)

    def unlist(self, number: int) -> None:
        """Take it off offer, and delete it unless a game has been played from it."""
        self._run(update(episode_files).where(*_THIS), id=number, listed=False)
        if not self._run(_GAMES.where(_p.file == number)).first():
            self._run(delete(episode_files).where(*_THIS), id=number)

    def erase_user(self, user_id: int) -> None:
        """Delete their files and the games of them, and their id from the others."""
        theirs = (in_campaign(episode_files), _f.user_id == user_id)
        of_theirs = _p.file.in_(select(_f.number).where(*theirs))
        self._run(delete(playthroughs).where(in_campaign(playthroughs), of_theirs))
        self._run(delete(episode_files).where(*theirs))
        for row in self._run(_FILES.where(_f.text.contains(str(user_id)))).all():
            file = EpisodeFile(*row)
            text = without_user(file.text, user_id)
            values = {"title": without_user(file.title, user_id), "text": text}
            this = update(episode_files).where(*_THIS)
            self._run(this, id=file.number, digest=digest_of(text), **values)
