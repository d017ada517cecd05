"""From a table file's records to what is stored. Whatever play could not have made is an error."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from pydantic import TypeAdapter

from bot.formats.episode_file.reader import read_episode
from bot.formats.episode_file.source import source_of
from bot.formats.gear import GEAR_NAME_LIMIT, NO_GEAR, PEOPLE_LIMIT
from bot.formats.sheet_codec import decode, encode
from bot.formats.stored_beats import read_beat
from bot.formats.text import NAME_LIMIT, NOTES_LIMIT, name_fault
from bot.formats.unreadable import Unreadable
from bot.play.table.file.records import (
    EntryRecord,
    EpisodeRecord,
    Json,
    PartRecord,
    StateRecord,
    with_ids_as_numbers,
)
from bot.play.table.file.renumbering import Renumbering
from bot.store.battles import Battle
from bot.store.entry import EXISTS, REDACTED, Change, Entry, Part
from bot.store.episode_files import EpisodeFile
from bot.store.kinds import SceneDetails, details_type, read_details
from bot.store.playthroughs import Playthrough
from bot.store.sheets import Sheet
from rules.character import BOUNDS, Character
from rules.gear import MOST_KINDS, MOST_OF_A_KIND, MOST_POINTS, MOST_SKILLS, MOST_WEAPONS

_CHARACTER = TypeAdapter(Character)
_BATTLE = TypeAdapter(Battle)
_SHEET_FIELDS = {*Sheet(0, None, Character()).fields(), EXISTS, REDACTED}
# Details hold the bot's own words and dice notation, and cards show them as they are.
_PLAIN = re.compile(r"[\w %#+,<=≤−-]{0,400}")
_LARGEST = 10**9
# A scene's entry may hold its text and all its paragraphs, with each counter filled in.
_LONGEST_SCENE = 250_000
# Keys of a battle that earlier releases did not write.
_SINCE_2_0 = {"named", "fearless", "nerve_tested", "called", "episode", "deadly", "board_entry"}


def read_character(document: Json) -> Character:
    """A character with every key, and within every limit."""
    given = {**document, **document["abilities"], **document["manias"]}
    if given.keys().isdisjoint(NO_GEAR):  # version 1 had none
        given |= {name: value for name, value in encode(Character()).items() if name in NO_GEAR}
    given = {"ally": False, "items": [], **given}  # before 2.0 there were neither
    character = _CHARACTER.validate_json(json.dumps(given), strict=True)
    require_keys(encode(character), given)
    check_limits(character)
    return character


def require_keys(written: Any, given: Any) -> None:
    """A key that is left out or misspelt must not get its default in silence."""
    if isinstance(written, list):
        for pair in zip(written, given, strict=True):
            require_keys(*pair)
    elif isinstance(written, dict):
        for key, value in written.items():
            if key not in given:
                hints = (f": it is spelt “{each}”" for each in given if each.lower().strip() == key)
                raise ValueError(f"{key} is missing" + "".join(hints))
            require_keys(value, given[key])


def read_battle_record(document: Json) -> StateRecord:
    """A battle's record, checked before anything is renumbered."""
    record = StateRecord.model_validate(document)
    require_keys(dict.fromkeys(Battle(0, 0).fields().keys() - _SINCE_2_0), record.state)
    _checked_battle(record.state)
    return record


def read_battle(record: StateRecord, new: Renumbering) -> Battle:
    """A battle, with its references renumbered."""
    return _checked_battle(new.fields(Battle, record.state))


def _checked_battle(fields: Json) -> Battle:
    if "round" in fields and fields["round"] is None:  # before 2.0, named damage had no rounds
        fields = fields | {"named": True, "round": 1}
    # Changes are stored as they come, so a "2" must be refused and not read as 2.
    battle = _BATTLE.validate_json(
        json.dumps(asdict(Battle(0, 0).with_fields(fields))), strict=True
    )
    if not is_one_line(battle.name, NAME_LIMIT) or len(set(battle.roster)) != len(battle.roster):
        raise ValueError("its name or its roster is past its limit")
    _check_plain([battle.round, *(asdict(stance) for stance in battle.stances.values())])
    return battle


def read_episode_file(document: Json) -> EpisodeFile:
    """An episode file, which must be one that can be played."""
    record = EpisodeRecord.model_validate(document)
    try:
        text = source_of(record.text.encode()).text
        title = read_episode(text).title
    except Unreadable as unreadable:
        raise ValueError(unreadable.faults[0]) from None
    return EpisodeFile(record.number, record.user_id, title, record.listed, text, record.is_open)


def read_entry(record: EntryRecord, new: Renumbering, kinds: Mapping[int, str]) -> Entry:
    """`kinds` says which of the file's characters are heroes, and which foes."""
    if record.parent is not None and record.parent >= record.number:
        raise ValueError("its parent must come before it")
    _check_text(record)
    details = new.fields(details_type(record.kind), record.details)
    if record.kind == "settings":
        details["changes"] = with_ids_as_numbers(details["changes"])
    else:
        _check_plain(record.details)

    changes = [
        Change("character", new.character(who), _sheet_changes(part, kinds[who]))
        for part in record.parts
        if (who := part.character_id)
    ]
    for each in record.battle_changes:
        fields = new.changes(Battle, each.changes)
        for side in _sides(fields):
            _checked_battle(side)
        changes.append(Change(each.subject, new.battle(each.battle_id), fields))
    if details.get("episode"):
        fields = new.changes(Playthrough, record.episode_changes)
        changes.append(Change("episode", details["episode"], fields))
    if len({change[:2] for change in changes}) != len(changes):
        raise ValueError("it changes one thing twice")

    whole = read_details(record.kind, details)
    if unknown := details.keys() - vars(whole).keys():
        raise ValueError(f"its details have no key {min(unknown)}")
    parent = None
    if record.parent is not None:
        parent = new.entry(record.parent)
    return Entry(
        number=new.entry(record.number),
        kind=record.kind,
        at=record.at,
        user_id=record.user_id,
        channel_id=record.channel_id,
        parent=parent,
        secret=record.secret,
        undone=record.undone,
        text=record.text,
        details=whole,
        parts=tuple(_part(part, new) for part in record.parts),
        changes=tuple(changes),
    )


def _check_text(record: EntryRecord) -> None:
    if details_type(record.kind) is SceneDetails:
        limit = _LONGEST_SCENE
    else:
        limit = 2 * NOTES_LIMIT
    if len(record.text) > limit or "\0" in record.text:
        raise ValueError(f"text: must be text of {limit:,} characters at most")


def _part(record: PartRecord, new: Renumbering) -> Part:
    _check_plain(record.beats)
    beats = tuple(map(read_beat, record.beats))
    if record.character_id is None:
        return Part(None, beats)
    return Part(new.character(record.character_id), beats)


def _sheet_changes(part: PartRecord, kind: str) -> Json:
    """An undo writes one side of these to the sheet, so each must make a good one."""
    changes = with_ids_as_numbers(part.changes)
    if unknown := changes.keys() - _SHEET_FIELDS:
        raise ValueError(f"a sheet has no field {min(unknown)}")
    for side in _sides(changes):
        character = decode({"name": "Anyone", "kind": kind, **side})
        check_limits(character)
        for name, value in encode(character).items():
            if side.get(name, value) != value:
                raise ValueError(f"{name} is not written as the bot writes it")
        if not isinstance(side.get("hidden", False), bool):
            raise ValueError("hidden must be true or false")
    return changes


def _sides(changes: Json) -> list[Json]:
    """The fields before and after. What the entry made has no before."""
    own = {name: pair for name, pair in changes.items() if name not in (EXISTS, REDACTED)}
    if not own:
        return []
    before = {name: pair[0] for name, pair in own.items()}
    after = {name: pair[1] for name, pair in own.items()}
    if EXISTS in changes:
        return [after]
    return [before, after]


def _check_plain(value: Any) -> None:
    """Refuse free text or a huge number, at any depth."""
    if isinstance(value, dict):
        _check_plain(list(value.values()))
    elif isinstance(value, list | tuple):
        for each in value:
            _check_plain(each)
    elif isinstance(value, str):
        if not _PLAIN.fullmatch(value):
            raise ValueError("it has words where the bot keeps none")
    elif value is not None and abs(value) > _LARGEST:
        raise ValueError("it has a number that is too large")


def check_limits(c: Character) -> None:
    """Raise ValueError, with the field's name, for anything on a sheet that is past its limit."""
    for field, (low, high) in BOUNDS[c.kind].items():
        if not low <= getattr(c, field) <= high:
            raise ValueError(f"{field} must be {low:,} to {high:,}")
    gear = [(each.name, each.damage) for each in c.weapons]
    if c.armour:
        gear.append((c.armour.name, c.armour.protection))
    gear += [(name, 0) for name in (*c.skills, *(each.name for each in c.items))]
    fits = {
        "name": is_one_line(c.name, NAME_LIMIT) and not name_fault(c.name),
        "notes": len(c.notes) <= NOTES_LIMIT and "\0" not in c.notes,
        "ally": c.is_foe or not c.ally,
        "people": is_one_line(c.people, PEOPLE_LIMIT),
        "weapons": len(c.weapons) <= MOST_WEAPONS,
        "skills": len(c.skills) <= MOST_SKILLS,
        "items": len({each.name for each in c.items}) == len(c.items) <= MOST_KINDS
        and all(1 <= each.count <= MOST_OF_A_KIND for each in c.items),
        "gear": all(is_one_line(n, GEAR_NAME_LIMIT) and 0 <= p <= MOST_POINTS for n, p in gear),
    }
    for field, holds in fits.items():
        if not holds:
            raise ValueError(f"{field} is past its limit")


def is_one_line(text: str, limit: int) -> bool:
    """Whether it fits the limit, and has no line break or other control character."""
    return len(text) <= limit and min(text, default=" ") >= " "
