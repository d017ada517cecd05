"""What a match is called, and its narration."""

import tomllib
from importlib import resources

from bot.cards.core.words import dotted, name_of
from bot.play.core.entry_view import EntryView
from bot.store.kinds import MatchDetails

_TEXT = resources.files(__package__).joinpath("narration.toml").read_text("utf-8")
# Form -> "gain", "loss", "win" or "draw" -> lines.
MATCH_LINES: dict[str, dict[str, list[str]]] = tomllib.loads(_TEXT)


def match_title(view: EntryView, _gm: bool) -> str:
    details = view.details_as(MatchDetails)
    rivals = " against ".join(name_of(view.cast[side]) for side in details.sides)
    return dotted(details.form.capitalize(), rivals)
