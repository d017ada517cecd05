"""Playing an episode on every core. The records come in order, however many cores there are."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from rules.episodes.episode import Episode
from rules.episodes.trials import Party, Record, play_once, record_of

# After so many single plays, they are handed out in batches, so many ahead for each core.
_SINGLE = 20
_BATCH = 20
_AHEAD = 3

# Set in each worker as it starts, so that a large episode is sent only once.
_episode: Episode


class Playing(Protocol):
    def __call__(self, party: Party, seed: int, plays: int) -> Generator[Record, None, None]: ...


@contextmanager
def on_every_core(episode: Episode, cores: int | None = None) -> Iterator[Playing]:
    """Gives a function that plays the episode. No process outlives the block."""
    cores = cores or _usable_cores()
    pool = ProcessPoolExecutor(cores, initializer=_begin, initargs=(episode,))
    try:
        yield partial(_records, pool, cores)
    finally:
        pool.shutdown(cancel_futures=True)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows can wait for no more


def _records(
    pool: ProcessPoolExecutor, cores: int, party: Party, seed: int, plays: int
) -> Generator[Record, None, None]:
    waiting: deque[Future[list[Record]]] = deque()
    try:
        for numbers in _batches(plays):
            waiting.append(pool.submit(_play, party, seed, numbers))
            if len(waiting) > cores * _AHEAD:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    finally:
        for batch in waiting:
            batch.cancel()


def _batches(plays: int) -> Iterator[range]:
    """The first are of one play, so that little is wasted if the story proves to be stuck."""
    first = 0
    while first < plays:
        size = 1 if first < _SINGLE else _BATCH
        yield range(first, min(first + size, plays))
        first += size


def _begin(episode: Episode) -> None:
    global _episode
    _episode = episode
    gc.set_threshold(100_000)  # plays make many objects, and no cycles to collect
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """A worker whose parent was killed would otherwise wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(party: Party, seed: int, numbers: range) -> list[Record]:
    return [record_of(play_once(_episode, party, seed, number)) for number in numbers]
