"""The episodes that come with the bot. Each is a file or a folder of `bot/episodes/`."""

from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable

from bot.formats.episode_file.reader import read_episode
from bot.formats.episode_file.source import source_at
from rules.episodes.episode import Episode

# In the order that they are offered in.
SHIPPED = ("a-first-fight", "the-runner", "the-granicus", "the-wolf-coats")


def shipped_path(name: str) -> Traversable:
    episodes = resources.files("bot") / "episodes"
    folder = episodes / name
    return folder if folder.is_dir() else episodes / f"{name}.toml"


@cache
def shipped_text(name: str) -> str:
    return source_at(shipped_path(name)).text


def shipped_episode(name: str) -> Episode:
    return read_episode(shipped_text(name))
