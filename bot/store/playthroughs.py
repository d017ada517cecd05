"""The games that are played from episode files."""

from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row, bindparam, insert, select, update

from bot.store.schema import playthroughs
from bot.store.scoped import Scoped, in_campaign
from rules.references import BattleId, CharacterId, EntryNumber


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
_p = playthroughs.c
_GAMES = select(playthroughs).where(in_campaign(playthroughs))
_GAME = _GAMES.where(_p.number == bindparam("id"))
_UNDER_WAY = _GAMES.where(~_p.over)
_SAVE = update(playthroughs).where(in_campaign(playthroughs), _p.number == bindparam("id"))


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
