"""The ways to read an episode. What does the reading is loaded on first use, to save memory."""

from importlib.resources.abc import Traversable
from typing import NamedTuple

from bot.formats.episode_file.source import Source, source_at, source_of
from rules.episodes.episode import Episode


class Checked(NamedTuple):
    # What to store. `read_episode` makes the same episode of it.
    text: str
    episode: Episode
    warnings: tuple[str, ...]


def check_file(data: bytes) -> Checked:
    """Read an upload, or raise Unreadable with its faults."""
    return _checked(source_of(data))


def check_path(path: Traversable) -> Checked:
    """Read a file, or a folder's files as one, or raise Unreadable with the faults."""
    return _checked(source_at(path))


def read_episode(text: str) -> Episode:
    """Read a text that some release has taken. It is refused only if it cannot be played."""
    from bot.formats.episode_file.reading import episode_in

    return episode_in(Source({"": text}), is_new=False)


def _checked(source: Source) -> Checked:
    from bot.formats.episode_file.reading import episode_in, warnings_in

    episode = episode_in(source, is_new=True)
    return Checked(source.text, episode, warnings_in(source, episode))
