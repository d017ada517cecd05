"""The episode file's JSON Schema, with the manual's words on each key."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from bot.formats.episode_file.keys import FileKeys

_KEYS_PAGE = Path(__file__).parents[1] / "docs/episode-keys.md"
# The heading under which the manual tells each table's keys.
_HEADINGS = {
    "FileKeys": "The top of the file",
    "CounterKeys": "A counter",
    "CastKeys": "One of the cast",
    "SceneKeys": "A scene",
    "ParagraphKeys": "A paragraph",
    "ChoiceKeys": "A choice",
    "ForkLineKeys": "A line of a fork",
    "OfferKeys": "An offer",
    "CheckKeys": "A check",
    "MatchKeys": "A match",
    "BattleKeys": "A battle",
    "EffectsKeys": "Effects",
}


class _ForToml(GenerateJsonSchema):
    """TOML has no null, and an empty default stands for a key that is left out."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        if schema.get("default") in (None, ""):
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)

    def field_title_should_be_set(self, _schema: Any) -> bool:
        return False


def episode_schema() -> str:
    """It fails if the manual leaves out a key."""
    schema = FileKeys.model_json_schema(schema_generator=_ForToml)
    tables, words = {"FileKeys": schema, **schema["$defs"]}, _words_on_keys()
    for name, heading in _HEADINGS.items():
        for key, described in tables[name]["properties"].items():
            described["description"] = words[heading][key]
    for each in tables.values():
        del each["title"]
    top = {"$schema": _ForToml.schema_dialect, "title": "A GRUNT episode"}
    return json.dumps(top | schema, indent=2, ensure_ascii=False) + "\n"


def _words_on_keys() -> dict[str, dict[str, str]]:
    """The second column of the manual's tables, by heading and key."""
    words: dict[str, dict[str, str]] = defaultdict(dict)
    heading = ""
    for line in _KEYS_PAGE.read_text("utf-8").splitlines():
        if line.startswith("#"):
            heading = line.lstrip("# ")
        elif line.startswith("| `"):
            keys, told, *_ = line.strip("| ").split(" | ")
            words[heading] |= dict.fromkeys(re.findall(r"`\[?(\w+)", keys), told)
    return words
