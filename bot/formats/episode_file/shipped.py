"""The episodes that come with the bot. Each is a file or a folder of `bot/episodes/`."""

import re
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from typing import NamedTuple

from bot.formats.episode_file.source import source_at

# In the order that they are offered in.
SHIPPED = (
    "a-first-fight",
    "the-runner",
    "the-granicus",
    "the-wolf-coats",
    "the-ten-thousand",
    "a-market-town",
)


class Cover(NamedTuple):
    """What a list of episodes says of one."""

    name: str
    title: str
    blurb: str
    length: str
    heroes: tuple[int, int]


def shipped_path(name: str) -> Traversable:
    episodes = resources.files("bot") / "episodes"
    folder = episodes / name
    if folder.is_dir():
        return folder
    return episodes / f"{name}.toml"


@cache
def shipped_text(name: str) -> str:
    return source_at(shipped_path(name)).text


@cache
def shipped_cover(name: str) -> Cover:
    """It is read from the top of the file alone, so that listing a long episode is cheap."""
    import tomli  # on first use, like the rest of the reader

    from bot.formats.episode_file.keys import CoverKeys

    text = source_at(shipped_path(name)).text
    top = tomli.loads(re.split(r"^\[", text, maxsplit=1, flags=re.MULTILINE)[0])
    cover = CoverKeys(**{key: value for key, value in top.items() if key in CoverKeys.model_fields})
    fewest, most = cover.heroes
    return Cover(name, cover.title, cover.blurb, cover.length, (fewest, most))
