"""Episodes that have been read, kept by the digest of their text, since every step needs one.

A digest names one text for ever, so no erasure, import or deletion can make an entry wrong.
"""

from collections.abc import Callable
from threading import Lock

from cachetools import LRUCache

from bot.formats.episode_file.reader import read_episode
from bot.play.core.context import SlowWork
from rules.episodes.episode import Episode

_MOST_BYTES = 128 * 2**20
# A longer text is read outside any transaction.
_LONG_TEXT = 50_000

# Each with about how many bytes it takes.
_episodes: LRUCache[str, tuple[Episode, int]] = LRUCache(_MOST_BYTES, lambda kept: kept[1])
_lock = Lock()


def episode_with(
    digest: str, text_of: Callable[[], str], *, may_start_again: bool = False
) -> Episode:
    """The text is asked for only if its episode is not kept."""
    with _lock:
        kept = _episodes.get(digest)
    if kept is not None:
        return kept[0]
    text = text_of()
    if may_start_again and len(text) > _LONG_TEXT:
        raise SlowWork(lambda: episode_with(digest, lambda: text))
    episode = read_episode(text)
    keep(digest, text, episode)
    return episode


def keep(digest: str, text: str, episode: Episode) -> None:
    """Remember an episode, in place of those that were played longest ago."""
    values = text.count("=") + text.count(",")
    size = min(2 * len(text) + 300 * values, _MOST_BYTES // 2)
    with _lock:
        _episodes[digest] = episode, size
