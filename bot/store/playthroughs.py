"""The games that are played from episode files."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from pydantic import TypeAdapter
from sqlalchemy import Row, bindparam, insert, select, update

from bot.store.schema import playthroughs
from bot.store.scoped import Scoped, in_campaign
from bot.store.sqlite.prepared import Prepared
from rules.episodes.episode import Ending
from rules.episodes.story import Story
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
    # It has ended or is put aside, and so holds no channel and no hero.
    over: bool = False
    # It was put aside, and has not begun again. While it is not `over`, its party is gathering.
    aside: bool = False
    # Set once it has come to one of its own endings.
    ending: Ending | None = None
    story: Story = field(default_factory=Story)
    # In the order of joining. The party's dead stay in it.
    party: tuple[CharacterId, ...] = ()
    # While it gathers again: the party that put it aside.
    earlier_party: tuple[CharacterId, ...] = ()
    # The entry by which it was last taken up.
    taken_up: EntryNumber | None = None
    # The allies, and the place of each in the file's cast.
    allies: tuple[CharacterId, ...] = ()
    ally_roles: tuple[int, ...] = ()
    scene_entry: EntryNumber | None = None
    # The entry from which the present wait is counted or, once it is over, that stopped it.
    since: EntryNumber | None = None
    # What has happened in the scene since it opened, for its card to tell.
    told: tuple[EntryNumber, ...] = ()
    # What the scene is played by.
    votes: tuple[Vote, ...] = ()
    call: EntryNumber | None = None
    match: EntryNumber | None = None
    battle: BattleId | None = None

    @property
    def has_begun(self) -> bool:
        return self.story.scene is not None

    @property
    def is_gathering(self) -> bool:
        """Whether its card is a lobby."""
        return not self.over and (self.aside or not self.has_begun)

    @property
    def is_put_aside(self) -> bool:
        return self.over and self.aside

    def between_scenes(self) -> Self:
        """The game with nothing left of what its scene was played by."""
        return replace(self, told=(), votes=(), call=None, match=None, battle=None)

    def ended(self, by_entry: int) -> Self:
        return replace(self, over=True, aside=False, earlier_party=(), since=by_entry)

    def put_aside(self, by_entry: int) -> Self:
        """One that was only gathering again goes back to the party that it had."""
        if self.aside:
            party = self.earlier_party
        else:
            party = self.party
        return replace(self, over=True, aside=True, party=party, earlier_party=(), since=by_entry)

    def taken_up_in(self, channel_id: int, by_entry: int) -> Self:
        return replace(
            self,
            channel_id=channel_id,
            over=False,
            party=(),
            earlier_party=self.party,
            taken_up=by_entry,
            since=by_entry,
        )

    def resumed(self, party: tuple[int, ...], by_entry: int) -> Self:
        return replace(self, aside=False, party=party, earlier_party=(), since=by_entry)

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
_GAME = Prepared(_GAMES.where(_p.number == bindparam("id")))
_UNDER_WAY = Prepared(_GAMES.where(~_p.over))
_PUT_ASIDE = _GAMES.where(_p.over, _p.state["aside"].as_boolean())
_LATEST_OVER = _GAMES.where(_p.over).order_by(_p.number.desc()).limit(bindparam("most"))
_SAVE = Prepared(
    update(playthroughs).where(in_campaign(playthroughs), _p.number == bindparam("id"))
)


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
        return next(map(_playthrough, self._run_prepared(_GAME, {"id": number})), None)

    def all(self) -> list[Playthrough]:
        return sorted(map(_playthrough, self._run(_GAMES)), key=lambda game: game.id)

    def under_way(self) -> list[Playthrough]:
        rows = self._run_prepared(_UNDER_WAY, {})
        return sorted(map(_playthrough, rows), key=lambda game: game.id)

    def put_aside(self) -> list[Playthrough]:
        return list(map(_playthrough, self._run(_PUT_ASIDE)))

    def latest_over(self, most: int) -> list[Playthrough]:
        """Those that have ended or are put aside, the latest to have opened first."""
        return list(map(_playthrough, self._run(_LATEST_OVER, most=most)))

    def add(self, *games: Playthrough) -> None:
        self._insert(insert(playthroughs), *({"number": g.id, **_columns(g)} for g in games))

    def save(self, game: Playthrough) -> None:
        self._run_prepared(_SAVE, {"id": game.id, **_columns(game)})
