"""The narration of a match."""

import tomllib
from importlib import resources

_TEXT = resources.files(__package__).joinpath("narration.toml").read_text("utf-8")
# Form -> "gain", "loss", "win" or "draw" -> lines.
MATCH_LINES: dict[str, dict[str, list[str]]] = tomllib.loads(_TEXT)
