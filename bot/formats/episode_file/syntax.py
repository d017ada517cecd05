"""Parsing the TOML, once it is known that this will be cheap."""

import re

import tomli

from bot.formats.episode_file.document import Table
from bot.formats.episode_file.skeleton import line_at, skeleton_of
from bot.formats.episode_file.slips import broken, shown
from bot.formats.episode_file.source import Source
from bot.formats.unreadable import Unreadable

# The parser keeps about a kilobyte for each table or list that has a key.
MOST_TABLES = 50_000

_HEADER = re.compile(r"^[ \t]*+\[.*", re.MULTILINE)
_KEYED_TABLE = re.compile(r"=[ \t]*+[\[{]")
# What costs the parser far more than its length, and is in no episode.
_COSTLY = {
    "a key with too many dots": re.compile(r"\.(?:[ \t]*+[\w\"-]++[ \t]*+\.){9}"),
    "a number that is far too long": re.compile(r"\b[0-9]\w{1000}"),
    "too many brackets within brackets": re.compile(r"\[(?:\s*+\[){9}"),
}


def document_of(source: Source) -> Table:
    """The keys and values of a file, or a refusal that shows how to mend its line."""
    if not source.text.strip():
        raise Unreadable("That file is empty: an episode needs a title, a start and scenes.")
    _require_cheap(source)
    try:
        return tomli.loads(source.text)
    except tomli.TOMLDecodeError as error:
        raise Unreadable(broken(source, error)) from None
    except RecursionError:
        raise Unreadable("That file has too many brackets within brackets.") from None


def _require_cheap(source: Source) -> None:
    bare = skeleton_of(source.text)
    for what, pattern in _COSTLY.items():
        if found := pattern.search(bare):
            number = line_at(bare, found.start())
            line = source.text.split("\n", number)[number - 1]
            raise Unreadable(f"There is {what} at {source.line(number)}, {shown(line)}.")
    if _tables_in(bare) > MOST_TABLES:
        raise Unreadable(f"That file has over {MOST_TABLES:,} tables and lists: split it.")


def _tables_in(bare: str) -> int:
    """A header that is repeated, such as [[scenes.camp.offers]], costs only once."""
    headers = _HEADER.findall(bare)
    # Two headers with quoted names may differ, though they look alike once emptied.
    distinct = [each for each in headers if '"' in each]
    distinct += {each for each in headers if '"' not in each}
    dots = "".join(distinct).count(".") + _HEADER.sub("", bare).count(".")
    return len(distinct) + dots + len(_KEYED_TABLE.findall(bare))
