"""Reading an episode file, which is refused with every fault at once, each by scene and key."""

import io
import re
import tomllib
from functools import cache, lru_cache
from importlib import resources
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from bot.formats.episode_file import keys
from bot.formats.episode_file.paths import flags_of, story_faults, table
from bot.formats.text import one_line, shorten
from bot.formats.unreadable import Unreadable
from rules.episodes.conditions import Conditions, FlagIsSet
from rules.episodes.episode import (
    Branch,
    Effects,
    Episode,
    Scene,
    SceneBattle,
    SceneCheck,
    SceneMatch,
)

SIZE_LIMIT = 256 * 1024
MOST_SCENES = 200
# The time and memory that tomllib takes grow with the square of a key's dots.
_MOST_DOTS = 150
# The episodes in the package, in the order that they are offered in.
SHIPPED = ("a-first-fight", "the-runner", "the-granicus", "the-wolf-coats")

_PARTS: dict[object, type[keys.Keys]] = {
    "effects": keys.EffectsKeys,
    "choices": keys.ChoiceKeys,
    "check": keys.CheckKeys,
    "match": keys.MatchKeys,
    "battle": keys.BattleKeys,
}
# By the type of pydantic's error.
_COMPLAINTS = {
    "missing": "is missing",
    "string_type": "must be text in quotation marks",
    "int_type": "must be a whole number, with no quotation marks",
    "bool_type": "must be true or false, with no quotation marks",
    "list_type": "must be a list in square brackets",
    "dict_type": "must be keys and values in curly brackets",
    "model_type": "must be keys and values in curly brackets",
    "greater_than_equal": "must be {ge:,} or more",
    "less_than_equal": "must be {le:,} or less",
    "too_short": "must have {min_length} or more",
    "too_long": "must have {max_length} or fewer",
    "literal_error": "must be {expected} for this release of the bot",
    "value_error": "{error}",
}


def require_small(size: int) -> None:
    if size > SIZE_LIMIT:
        raise Unreadable(f"That file is over the limit of {SIZE_LIMIT // 1024} KiB: shorten it.")


def checked_text(data: bytes) -> str:
    """The text of an upload that is a good episode."""
    require_small(len(data))
    try:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise Unreadable("That file is not UTF-8 text: save it as plain text, in UTF-8.") from None
    document, faults = _document(text), []
    try:
        _episode(document)
    except ValidationError as invalid:
        faults = [_fault(error) for error in invalid.errors()]
    faults += [f"Scene “{shorten(key, 50)}”: {fault}." for key, fault in story_faults(document)]
    if faults:
        raise Unreadable(*faults)
    return text


@lru_cache(maxsize=32)  # each step of a game reads its file
def read_episode(text: str) -> Episode:
    """The episode in a text that has been checked."""
    return _episode(_document(text))


@cache
def shipped_text(name: str) -> str:
    return resources.files("bot").joinpath(f"episodes/{name}.toml").read_text("utf-8")


def _document(text: str) -> dict[str, Any]:
    lines = text.split("\n")
    if not text.strip():
        raise Unreadable("That file is empty: an episode needs a title, a start and scenes.")
    for number, line in enumerate(lines, 1):
        if line.count(".") > _MOST_DOTS:
            raise Unreadable(f"Line {number} has over {_MOST_DOTS} full stops: break it in two.")
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(_broken(str(error), lines)) from None
    if (scenes := len(table(document.get("scenes")))) > MOST_SCENES:
        raise Unreadable(f"That file has {scenes:,} scenes, and may have {MOST_SCENES}: split it.")
    return document


def _broken(error: str, lines: list[str]) -> str:
    found = re.search(r"at line (\d+)", error)
    number = int(found[1]) if found else len(lines)
    line, cause = lines[number - 1], shorten(error.partition(" (at ")[0], 80)
    advice = "mend it there, or just above"
    if re.search("[“”‘’\xa0]", line.partition('"')[0]):
        advice = 'it has curly quotation marks or odd spaces, so type it again with plain " marks'
    elif not found:
        advice = "look above for quotation marks or a bracket that was never closed"
    return (
        f"The TOML is broken at line {number} ({cause}), “{shorten(one_line(line), 60)}”: {advice}."
    )


def _episode(document: dict[str, Any]) -> Episode:
    scenes = table(document.get("scenes"))
    names = {
        "scene": scenes,
        "cast member": table(document.get("cast")),
        "flag": {flag for scene in scenes.values() for flag in flags_of(scene)},
    }
    file = keys.FileKeys.model_validate(document, context=names)
    cast = {key: each.foe() for key, each in file.cast.items()}
    scenes = {key: _scene(scene) for key, scene in file.scenes.items()}
    top = file.model_dump(include={"title", "blurb", "start"})
    fewest, most = file.heroes
    return Episode(
        **top, heroes=(fewest, most), ready_made=tuple(file.ready_made), cast=cast, scenes=scenes
    )


def _scene(scene: keys.SceneKeys) -> Scene:
    fields = scene.model_dump()
    fields["effects"] = Effects(**fields["effects"])
    fields["choices"] = tuple(map(_branch, scene.choices))
    for key, kind in {"check": SceneCheck, "match": SceneMatch, "battle": SceneBattle}.items():
        if fields[key]:
            fields[key] = TypeAdapter(kind).validate_python(fields[key])
    return Scene(**fields)


def _branch(choice: keys.ChoiceKeys) -> Branch:
    only_if = () if choice.only_if is None else (FlagIsSet(choice.only_if),)
    unless = () if choice.unless is None else (FlagIsSet(choice.unless),)
    return Branch(choice.label, choice.to, Conditions(only_if, unless))


def _fault(error: ErrorDetails) -> str:
    path = [each for each in error["loc"] if each != "[key]"]
    where, known = "The file", keys.FileKeys.model_fields
    if path[0] in ("scenes", "cast") and len(path) > 1:
        is_scene = path[0] == "scenes"
        where = f"{'Scene' if is_scene else 'Cast member'} “{shorten(str(path[1]), 50)}”"
        path = path[2:]
        part = _PARTS.get(path[0]) if len(path) > 1 else None
        known = (part or (keys.SceneKeys if is_scene else keys.CastKeys)).model_fields
    complaint = _COMPLAINTS.get(error["type"], "is not valid").format(**error.get("ctx", {}))
    if error["type"] == "extra_forbidden":
        names = (field.alias or name for name, field in known.items())
        complaint = keys.unknown("key", str(path.pop()), names)
    words = (str(each + 1) if isinstance(each, int) else shorten(each, 40) for each in path)
    return f"{', '.join(filter(None, [where, ' '.join(words)]))}: {complaint}."
