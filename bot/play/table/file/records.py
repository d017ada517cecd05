"""The records of a table file: written from what is stored, and read back as a stranger's."""

import base64
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, Base64Bytes, BaseModel, Field, TypeAdapter

from bot.formats.stored_beats import write_beat
from bot.formats.text import NAME_LIMIT, NOTES_LIMIT
from bot.store.battles import Battle
from bot.store.entry import Entry
from bot.store.kinds import Kind, write_details
from bot.store.portraits import Portrait
from bot.store.sheets import Choice, Sheet
from rules.character import Kind as CharacterKind

Json = dict[str, Any]
Id = Annotated[int, Field(ge=0, lt=2**63)]
Fields = dict[str, Annotated[list[Any], Field(min_length=2, max_length=2)]]


def _text(limit: int) -> AfterValidator:
    def check(text: str) -> str:
        if len(text) > limit or "\0" in text:
            raise ValueError(f"must be text of {limit:,} characters at most")
        return text

    return AfterValidator(check)


def as_text(discord_id: int | None) -> str | None:
    """Many JSON readers round numbers this long."""
    return None if discord_id is None else str(discord_id)


class CharacterRecord(BaseModel):
    """What a hero file leaves out. Each that is not deleted has one, in the same order."""

    id: Id
    name: Annotated[str, _text(NAME_LIMIT)]
    kind: CharacterKind
    owner_id: Id | None
    hidden: bool
    deleted: bool

    @staticmethod
    def of(sheet: Sheet) -> Json:
        return {
            "id": sheet.id,
            "name": sheet.name,
            "kind": sheet.character.kind,
            "owner_id": as_text(sheet.owner_id),
            "hidden": sheet.hidden,
            "deleted": sheet.deleted,
        }


class BattleRecord(BaseModel):
    id: Id
    channel_id: Id
    state: Json

    @staticmethod
    def of(battle: Battle) -> Json:
        return {"id": battle.id, "channel_id": as_text(battle.channel_id), "state": battle.fields()}


class ChoiceRecord(BaseModel):
    user_id: Id
    channel_id: Id
    character_id: Id

    @staticmethod
    def of(choice: Choice) -> Json:
        return {
            "user_id": as_text(choice.user_id),
            "channel_id": as_text(choice.channel_id),
            "character_id": choice.character_id,
        }


class PortraitRecord(BaseModel):
    character_id: Id
    user_id: Id
    jpeg: Base64Bytes

    @staticmethod
    def of(portrait: Portrait) -> Json:
        return {
            "character_id": portrait.character_id,
            "user_id": as_text(portrait.user_id),
            "jpeg": base64.b64encode(portrait.image).decode(),
        }


class PartRecord(BaseModel):
    character_id: Id | None
    beats: list[Json]
    changes: Fields


class BattleChangeRecord(BaseModel):
    subject: Literal["battle", "round", "turn", "stance"]
    battle_id: Id
    changes: Fields


class EntryRecord(BaseModel):
    """A file also has the names of the characters and the dice, which follow from the rest."""

    number: Id
    kind: Kind
    at: Annotated[
        AwareDatetime,
        Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
    ]
    user_id: Id | None
    channel_id: Id
    undone: bool
    secret: bool
    parent: Id | None
    text: Annotated[str, _text(NOTES_LIMIT * 2)]
    details: Json
    parts: list[PartRecord]
    battle_changes: list[BattleChangeRecord]

    @staticmethod
    def of(entry: Entry, names: Mapping[int, str]) -> Json:
        details = write_details(entry.kind, entry.details)
        if entry.kind == "settings":
            details["changes"] = _with_ids_as_text(details["changes"])
        changed = {each.id: each.fields for each in entry.changes if each.subject == "character"}
        return {
            "number": entry.number,
            "kind": entry.kind,
            "at": entry.at.isoformat(),
            "user_id": as_text(entry.user_id),
            "channel_id": as_text(entry.channel_id),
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
                if each.subject != "character"
            ],
        }


_DISCORD_IDS = ("owner_id", "gm_role", "gm")
_OPTIONAL_ID: TypeAdapter[int | None] = TypeAdapter(Id | None)


def _with_ids_as_text(changes: Mapping[str, Any]) -> Json:
    return {
        name: list(map(as_text, pair)) if name in _DISCORD_IDS else pair
        for name, pair in changes.items()
    }


def with_ids_as_numbers(changes: Mapping[str, Any]) -> Json:
    return {
        name: list(map(_OPTIONAL_ID.validate_python, pair)) if name in _DISCORD_IDS else pair
        for name, pair in changes.items()
    }
