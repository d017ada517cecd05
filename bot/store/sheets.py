"""Stored characters, and which of them each player has chosen."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import Any, Literal, NamedTuple, Self

from sqlalchemy import (
    Row,
    Select,
    Text,
    and_,
    bindparam,
    case,
    cast,
    delete,
    func,
    insert,
    select,
    update,
)

from bot.formats.sheet_codec import decode, encode
from bot.store.schema import characters, choices, portraits
from bot.store.scoped import Scoped, in_campaign
from bot.store.sqlite.prepared import Prepared
from rules.character import Character, CharacterKind
from rules.names import fold

# What a hero does in a fight while their player is away.
Order = Literal["attack", "defend", "flee"]

# The fields of a sheet that are only words. No rule reads them.
WORDS = ("name", "notes", "people")


class Status(StrEnum):
    HERO = "hero"
    FOE = "foe"
    RETIRED_HERO = "retired_hero"
    RETIRED_FOE = "retired_foe"
    DELETED = "deleted"


LISTED = (Status.HERO, Status.FOE)
# These hold their names, and count toward the limits.
COUNTED = (*LISTED, Status.RETIRED_HERO)


@dataclass(frozen=True, slots=True)
class Sheet:
    """A character at a table. Of a deleted one only the name and kind mean anything."""

    id: int
    owner_id: int | None
    character: Character
    deleted: bool = False
    # A foe that players have not met.
    hidden: bool = False
    # Like the choice of an active hero, this is the player's business, and is in no entry.
    away: Order | None = None

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def status(self) -> Status:
        if self.deleted:
            return Status.DELETED
        if self.character.is_foe:
            if self.character.retired:
                return Status.RETIRED_FOE
            return Status.FOE
        if self.character.retired:
            return Status.RETIRED_HERO
        return Status.HERO

    @property
    def is_cast(self) -> bool:
        """Whether it is an episode's enemy or ally. Those are nobody's, and a GM's foes are not."""
        return self.character.is_foe and self.owner_id is None

    @property
    def can_roll(self) -> bool:
        """Whether it is alive and in play. One at Death's Door may still check a score."""
        return self.status in LISTED and not self.character.dead

    @property
    def can_fight(self) -> bool:
        """Whether it is also above 0 hit points, as an attack or a match requires."""
        return self.can_roll and not self.character.at_deaths_door

    @property
    def listing(self) -> tuple[str, int | None, Status, bool]:
        """What it is found and counted by."""
        return self.name, self.owner_id, self.status, self.hidden

    def fields(self) -> dict[str, Any]:
        """What the journal tracks."""
        return {**encode(self.character), "owner_id": self.owner_id, "hidden": self.hidden}

    def with_character(self, character: Character) -> Self:
        return type(self)(self.id, self.owner_id, character, hidden=self.hidden, away=self.away)

    def with_fields(self, fields: dict[str, Any]) -> Self:
        values = self.fields() | fields
        owner_id, hidden = values["owner_id"], values["hidden"]
        return type(self)(self.id, owner_id, decode(values), hidden=hidden, away=self.away)

    def as_deleted(self, *, keep_name: bool = True) -> Self:
        stub = Character(name=self.name if keep_name else "", kind=self.character.kind)
        return type(self)(self.id, None, stub, deleted=True, hidden=self.hidden)


class Listing(NamedTuple):
    """Enough of a character to find it by name."""

    id: int
    name: str
    key: str
    owner_id: int | None
    status: str
    hidden: bool

    @property
    def kind(self) -> CharacterKind:
        if self.status in (Status.FOE, Status.RETIRED_FOE):
            return "foe"
        return "hero"

    @property
    def is_cast(self) -> bool:
        return self.kind == "foe" and self.owner_id is None


class Choice(NamedTuple):
    """A player's active hero in a channel."""

    user_id: int
    channel_id: int
    character_id: int


_c = characters.c
_SHEETS = select(_c.id, _c.owner_id, _c.name, _c.status, _c.sheet, _c.hidden, _c.away).where(
    in_campaign(characters)
)
_BY_ID = _SHEETS.where(_c.id.in_(bindparam("ids", expanding=True)))
_BY_KEY = _SHEETS.where(_c.name_key == bindparam("key"))
_LISTINGS = select(_c.id, _c.name, _c.name_key, _c.owner_id, _c.status, _c.hidden).where(
    in_campaign(characters), _c.status.in_(bindparam("statuses", expanding=True))
)
_COUNT = select(func.count()).where(in_campaign(characters), _c.status.in_(COUNTED))
_SAVE = update(characters).where(in_campaign(characters), _c.id == bindparam("character"))
_SAVE_CHARACTER = Prepared(_SAVE)
_ACTIVE = Prepared(
    _SHEETS.outerjoin(
        choices,
        and_(
            in_campaign(choices),
            choices.c.user_id == bindparam("user"),
            choices.c.character_id == _c.id,
        ),
    )
    # Wrapping the status in a function makes SQLite use the faster index, by owner.
    .where(_c.owner_id == bindparam("user"), func.lower(_c.status) == Status.HERO.value)
    .order_by(
        case(
            (choices.c.channel_id == bindparam("channel"), 0),
            (choices.c.channel_id == bindparam("parent"), 1),
            else_=2,
        ),
        choices.c.id.desc().nulls_last(),
        _c.id.desc(),
    )
    .limit(1)
)


def _sheet(row: Row[*tuple[Any, ...]]) -> Sheet:
    character = decode({"name": row.name, **row.sheet})
    return Sheet(
        row.id, row.owner_id, character, row.status == Status.DELETED, row.hidden, row.away
    )


def _kind(sheet: Sheet) -> CharacterKind:
    return sheet.character.kind


def _stored(sheet: Sheet) -> dict[str, Any]:
    values = encode(sheet.character)
    del values["name"]
    if sheet.deleted:
        return {"kind": values["kind"]}
    return values


def _columns(sheet: Sheet) -> dict[str, Any]:
    return {
        "owner_id": sheet.owner_id,
        "name": sheet.name,
        "name_key": fold(sheet.name),
        "status": sheet.status.value,
        "hidden": sheet.hidden,
        "away": sheet.away,
        "sheet": _stored(sheet),
    }


class Sheets(Scoped):
    def get(self, ids: Iterable[int]) -> dict[int, Sheet]:
        """These sheets by id, deleted ones too, so that old entries can name them."""
        return {sheet.id: sheet for sheet in self._all(_BY_ID, ids=list(ids))}

    def named(self, key: str) -> list[Sheet]:
        return self._all(_BY_KEY, key=key)

    def holding(self, text: str) -> list[Sheet]:
        """Those with this anywhere in their name or on their sheet, deleted ones too."""
        return self._all(
            _SHEETS.where(_c.name.contains(text) | cast(_c.sheet, Text).contains(text))
        )

    def with_status(self, *statuses: Status) -> list[Sheet]:
        sheets = self._all(_SHEETS.where(_c.status.in_(statuses)))
        return sorted(sheets, key=lambda sheet: sheet.id)

    def owned_by(self, user_id: int) -> list[Sheet]:
        sheets = self._all(_SHEETS.where(_c.owner_id == user_id))
        return sorted(sheets, key=lambda sheet: sheet.id)

    def listings(self, *statuses: Status) -> list[Listing]:
        return [Listing(*row) for row in self._run(_LISTINGS, statuses=statuses)]

    def set_away(self, character_id: int, order: Order | None) -> None:
        self._run(_SAVE, character=character_id, away=order)

    def count(self) -> int:
        return int(self._run(_COUNT).scalar_one())

    def add(self, owner_id: int | None, character: Character) -> Sheet:
        """A user's foe starts hidden. One that is nobody's is an episode's, and is met at once."""
        sheet = Sheet(0, owner_id, character, hidden=character.is_foe and owner_id is not None)
        added = self._insert(insert(characters).returning(_c.id), _columns(sheet))
        return replace(sheet, id=added.scalar_one())

    def add_all(self, sheets: list[Sheet]) -> list[int]:
        """Returns their new ids."""
        adding = insert(characters).returning(_c.id, sort_by_parameter_order=True)
        return list(self._insert(adding, *map(_columns, sheets)).scalars())

    def save_characters(self, sheets: list[Sheet]) -> None:
        """Save sheets whose listing has not changed. It is quick, since it touches no index."""
        self._run_prepared(
            _SAVE_CHARACTER, *({"character": s.id, "sheet": _stored(s)} for s in sheets)
        )

    def save(self, sheet: Sheet) -> None:
        self._run(_SAVE, character=sheet.id, **_columns(sheet))
        if sheet.deleted:
            theirs = portraits.c.character_id == sheet.id
            self._run(delete(portraits).where(in_campaign(portraits), theirs))

    def erase(self, sheets: Iterable[Sheet]) -> None:
        """Delete them, names and all, in one statement for heroes and one for foes."""
        for kind, same in groupby(sorted(sheets, key=_kind), key=_kind):
            stub = Sheet(0, None, Character(kind=kind), deleted=True)
            columns = {name: value for name, value in _columns(stub).items() if name != "hidden"}
            these = _c.id.in_([sheet.id for sheet in same])
            self._run(update(characters).where(in_campaign(characters), these), **columns)

    def all_choices(self) -> list[Choice]:
        """Oldest first."""
        rows = self._run(select(choices).where(in_campaign(choices)).order_by(choices.c.id))
        return [Choice(row.user_id, row.channel_id, row.character_id) for row in rows]

    def add_choices(self, made: list[Choice]) -> None:
        self._insert(insert(choices), *(choice._asdict() for choice in made))

    def is_chosen_in(self, channel_ids: list[int]) -> bool:
        chosen = select(choices.c.id).where(
            in_campaign(choices), choices.c.channel_id.in_(channel_ids)
        )
        return self._run(chosen.limit(1)).first() is not None

    def active(self, user_id: int, channel_id: int, parent_id: int | None) -> Sheet | None:
        """The choice made here, or in the parent channel, or last; failing all, the newest hero."""
        place = {"user": user_id, "channel": channel_id, "parent": parent_id or 0}
        return next(map(_sheet, self._run_prepared(_ACTIVE, place)), None)

    def choose(self, user_id: int, channel_id: int, parent_id: int | None, sheet: Sheet) -> None:
        """Make a hero active here. Earlier choices stay, to fall back on if this hero goes."""
        theirs = and_(in_campaign(choices), choices.c.user_id == user_id)
        same = and_(choices.c.channel_id == channel_id, choices.c.character_id == sheet.id)
        self._run(delete(choices).where(theirs, same))
        places = [channel_id]
        in_parent = select(choices.c.id).where(theirs, choices.c.channel_id == parent_id)
        if parent_id and not self._run(in_parent).first():
            places.append(parent_id)
        rows = ({"user_id": user_id, "channel_id": at, "character_id": sheet.id} for at in places)
        self._insert(insert(choices), *rows)

    def _all(self, statement: Select[*tuple[Any, ...]], **values: Any) -> list[Sheet]:
        return [_sheet(row) for row in self._run(statement, **values)]
