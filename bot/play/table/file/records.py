"""The records of a table file: written from what is stored, and read back as a stranger's."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    AwareDatetime,
    Base64Bytes,
    BaseModel,
    BeforeValidator,
    Field,
    PlainSerializer,
    TypeAdapter,
)

from bot.formats.stored_beats import write_beat
from bot.formats.text import NAME_LIMIT
from bot.store.campaigns import Damage, FoesAct, SheetEdits, TurnTime
from bot.store.entry import OF_A_BATTLE, Entry
from bot.store.kinds import EntryKind, write_details
from bot.store.sheets import Order
from rules.character import CharacterKind
from rules.settings import HubrisTest, SeventhPoint

Json = dict[str, Any]
Id = Annotated[int, Field(gt=0, lt=2**63, strict=True)]
# One of Discord's ids. It is written as text, since many JSON readers round numbers this long.
Snowflake = Annotated[
    int,
    Field(ge=0, lt=2**63, strict=True),
    BeforeValidator(lambda value: int(value) if isinstance(value, str) else value),
    PlainSerializer(str),
]
Fields = dict[str, Annotated[list[Any], Field(min_length=2, max_length=2)]]


def _text(limit: int) -> AfterValidator:
    def check(text: str) -> str:
        if len(text) > limit or "\0" in text:
            raise ValueError(f"must be text of {limit:,} characters at most")
        return text

    return AfterValidator(check)


class SettingsRecord(BaseModel):
    gm_role: Snowflake | None = None
    hubris_test: HubrisTest
    seventh_point: SeventhPoint
    sheet_edits: SheetEdits
    damage: Damage
    gm: Snowflake | None = None
    # Before 2.0 these were not written, and this is how a table played.
    foes_act: FoesAct = "gm"
    turn_time: TurnTime = "off"


class CharacterRecord(BaseModel):
    """What a hero file leaves out. Each that is not deleted has one, in the same order."""

    id: Id
    name: Annotated[str, _text(NAME_LIMIT)]
    kind: CharacterKind
    owner_id: Snowflake | None
    hidden: bool
    deleted: bool
    away: Order | None = None


class StateRecord(BaseModel):
    """A battle, or a playthrough."""

    id: Id
    channel_id: Snowflake
    state: Json


class EpisodeRecord(BaseModel):
    number: Id
    user_id: Snowflake | None
    listed: bool
    text: str
    is_open: bool = False


class ChoiceRecord(BaseModel):
    user_id: Snowflake
    channel_id: Snowflake
    character_id: Id


class PortraitRecord(BaseModel):
    character_id: Id
    user_id: Snowflake
    jpeg: Base64Bytes


def written(record: type[BaseModel], source: object = None, **more: object) -> Json:
    """A record as JSON, with its fields taken from the attributes of `source`, or from `more`."""
    values: Json = {n: more[n] if n in more else getattr(source, n) for n in record.model_fields}
    return record.model_construct(**values).model_dump(mode="json")


class PartRecord(BaseModel):
    character_id: Id | None
    beats: list[Json]
    changes: Fields


class BattleChangeRecord(BaseModel):
    subject: Literal["battle", "round", "turn", "stance"]
    battle_id: Id
    changes: Fields


class EntryHead(BaseModel):
    """What an entry has in every version of the file."""

    number: Id
    kind: EntryKind


class EntryRecord(EntryHead):
    """A file also has the names of the characters and the dice, which follow from the rest."""

    at: Annotated[
        AwareDatetime,
        Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
    ]
    user_id: Snowflake | None
    channel_id: Snowflake
    undone: bool
    secret: bool
    parent: Id | None
    text: str
    details: Json
    parts: list[PartRecord]
    battle_changes: list[BattleChangeRecord]
    episode_changes: Fields = {}

    @staticmethod
    def of(entry: Entry, names: Mapping[int, str]) -> Json:
        details = write_details(entry.kind, entry.details)
        if entry.kind == "settings":
            details["changes"] = _with_ids_as_text(details["changes"])
        changed = {each.id: each.fields for each in entry.changes if each.subject == "character"}
        record: Json = {
            "number": entry.number,
            "kind": entry.kind,
            "at": entry.at.isoformat(),
            "user_id": _ID.dump_python(entry.user_id),
            "channel_id": str(entry.channel_id),
            "characters": [names[who] for who in entry.character_ids],
            "dice": [{"sides": die.sides, "value": die.face} for die in entry.dice],
            "undone": entry.undone,
            "secret": entry.secret,
            "parent": entry.parent,
            "text": entry.text,
            "details": details,
            "parts": [
                {
                    "character": names.get(part.character_id or 0),
                    "character_id": part.character_id,
                    "beats": [write_beat(beat) for beat in part.beats],
                    "changes": _with_ids_as_text(changed.get(part.character_id or 0, {})),
                }
                for part in entry.parts
            ],
            "battle_changes": [
                {"subject": each.subject, "battle_id": each.id, "changes": each.fields}
                for each in entry.changes
                if each.subject in OF_A_BATTLE
            ],
        }
        for change in entry.changes:
            if change.subject == "episode":
                record["episode_changes"] = change.fields
        return record


_DISCORD_IDS = ("owner_id", "gm_role", "gm")
_ID: TypeAdapter[int | None] = TypeAdapter(Snowflake | None)


def _with_ids_as_text(changes: Mapping[str, Any]) -> Json:
    return _with_ids(changes, _ID.dump_python)


def with_ids_as_numbers(changes: Mapping[str, Any]) -> Json:
    """Changes as they are stored: a file has Discord's ids as text."""
    return _with_ids(changes, _ID.validate_python)


def _with_ids(changes: Mapping[str, Any], convert: Callable[[Any], object]) -> Json:
    """The changes, with each of Discord's ids in them converted."""
    converted = dict(changes)
    for name in _DISCORD_IDS:
        if name in changes:
            converted[name] = [convert(value) for value in changes[name]]
    return converted
