"""The kinds of entry, and the details that each keeps of what was asked.

Kinds and field names are stored: add to them, never rename one, and add a migration when you do.
A user's own words go in an entry's text and never here, so that an erasure can find them.
A number that refers to something has a type from rules/references.py, so that an import finds it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, dataclass_transform

from pydantic import TypeAdapter

from rules.action import Edge
from rules.battle.fight import Result, RolledMove
from rules.episodes.episode import Ending
from rules.matches import MatchForm
from rules.references import BattleId, CharacterId, EntryNumber
from rules.scores import Score
from rules.settings import HubrisTest, SeventhPoint

EntryKind = Literal[
    "check", "pray", "burn", "overreach", "madness", "roll", "reveal", "call",
    "rite", "fury", "night", "grow",
    "new", "swap", "pregen", "paste", "import", "edit", "prelude", "delete",
    "damage", "heal", "adjust", "mark", "assign", "foe",
    "battle", "join", "leave", "vision", "invoke", "contest", "end",
    "attack", "pass", "foes_turn", "round", "aim", "withdraw", "rest", "deed", "gear", "portrait",
    "give", "share", "say",
    "episode", "enlist", "quit", "scene", "vote", "episode_end", "episode_add", "episode_remove",
    "episode_open", "episode_keep",
    "offer", "face", "spare", "welcome", "story_edit", "aside", "take_up", "resume",
    "shield", "feat", "terrify", "flee", "nerve", "hold", "fate",
    "session", "session_end", "note", "match", "concede", "roll_out", "close",
    "fight_out", "fight_out_end",
    "undo", "settings", "erase", "table_import",
]  # fmt: skip


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True, kw_only=True)
class Details:
    """What any entry may note. Most kinds need no more. Every subclass is a dataclass too."""

    # The battle, call or match that it belongs to.
    battle: BattleId | None = None
    round: int | None = None
    call: EntryNumber | None = None
    match: EntryNumber | None = None
    # The playthrough whose course it is part of.
    episode: EntryNumber | None = None
    # The id of the character that it attacks, tries a feat on, or shields.
    target: CharacterId | None = None
    # The move that a burn in a battle is of. Before 2.0 it was not noted, and always an attack.
    burned: RolledMove | None = None
    # Whether a GM made this secret roll, which then leaves no stub in the channel.
    by_gm: bool = False
    # Whether the bot played it, for the absent or for the foes.
    by_bot: bool = False
    # If its words are not its maker's: the entry in which they were typed, for an erasure.
    named_in: EntryNumber | None = None

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class ActionDetails(Details):
    score: Score
    edge: Edge | None
    # A burn replays under these settings, whatever the table has chosen since.
    hubris_test: HubrisTest
    seventh_point: SeventhPoint
    deadly: bool = True
    # Only in entries from before 2.0: a Body check that served as an attack, with no target.
    attack: bool = False
    # The edge came from a skill or the weapon.
    skilled: bool = False
    # Whether a feat was a prayer.
    prayer: bool = False


class CallDetails(Details):
    score: Score
    edge: Edge | None
    called: tuple[CharacterId, ...]


class MatchDetails(Details):
    form: MatchForm
    # The challenger first.
    sides: tuple[CharacterId, CharacterId]
    scores: tuple[Score, Score]
    goal: int


@dataclass(frozen=True)
class FreeRoll:
    dice: str
    total: int
    success: bool | None
    # How many of the entry's dice are its own.
    count: int


class FreeRollDetails(Details):
    dice: str
    total: int
    success: bool | None
    # Each on its own, if several were rolled at once.
    several: tuple[FreeRoll, ...] = ()


class OverreachDetails(Details):
    # The number on the failure's card: after a burn, the burn's.
    shown: EntryNumber | None = None


class NewHeroDetails(Details):
    pillar: Score


class DamageDetails(Details):
    # If dice gave the amount: those dice, and the entry of their roll.
    dice: str | None = None
    throw: EntryNumber | None = None
    # If it is the named damage of a hit: the round of that hit.
    hit_round: int | None = None


@dataclass(frozen=True)
class Tally:
    """What one hero did in a battle."""

    character: CharacterId
    kills: int
    # The most damage in one blow, and whom it struck.
    best: int
    best_target: CharacterId


class EndDetails(Details):
    mania: Score | None
    tallies: tuple[Tally, ...] = ()
    field_is_held: bool = False
    # Only in an episode.
    result: Result | None = None


class SceneDetails(Details):
    is_first_visit: bool = False
    # Whether a GM made the choice that led to it, and not a vote.
    chosen_by_gm: bool = False
    # Whom each {hero} in its text stands for: see scene_words.py.
    named: tuple[CharacterId, ...] = ()
    # Only in entries of release 2.0.0: the absent heroes who were spared its madness or nightfall.
    spared: tuple[CharacterId, ...] = ()
    ending: Ending | Literal["stopped", "left"] | None = None


class SettingsDetails(Details):
    # Setting -> before and after.
    changes: Mapping[str, tuple[Any, Any]]


class EraseDetails(Details):
    server: bool


class TableImportDetails(Details):
    # The file's version, and how many of each it brought.
    version: int
    characters: int
    entries: int
    # Those under way: battles that are no part of an episode, games in play, and games gathering.
    battles: int
    episodes: int = 0
    lobbies: int = 0


_OWN_DETAILS: dict[EntryKind, type[Details]] = {
    "check": ActionDetails,
    "pray": ActionDetails,
    "attack": ActionDetails,
    "feat": ActionDetails,
    "terrify": ActionDetails,
    "flee": ActionDetails,
    "call": CallDetails,
    "match": MatchDetails,
    "roll": FreeRollDetails,
    "overreach": OverreachDetails,
    "new": NewHeroDetails,
    "damage": DamageDetails,
    "end": EndDetails,
    "scene": SceneDetails,
    "offer": SceneDetails,
    "face": SceneDetails,
    "spare": SceneDetails,
    "welcome": SceneDetails,
    "episode_end": SceneDetails,
    "settings": SettingsDetails,
    "erase": EraseDetails,
    "table_import": TableImportDetails,
}


def details_type(kind: EntryKind) -> type[Details]:
    return _OWN_DETAILS.get(kind, Details)


@cache
def _adapter(kind: EntryKind) -> TypeAdapter[Details]:
    return TypeAdapter(details_type(kind))


def write_details(kind: EntryKind, details: Details) -> dict[str, Any]:
    if type(details) is not details_type(kind):
        raise TypeError(f"an entry of kind {kind} cannot keep {type(details).__name__}")
    stored: dict[str, Any] = _adapter(kind).dump_python(details, mode="json", exclude_defaults=True)
    return stored


def read_details(kind: EntryKind, stored: Mapping[str, Any]) -> Details:
    return _adapter(kind).validate_python(stored)
