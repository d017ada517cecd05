"""The program that the bot runs for a test. It reads one job, writes one answer, and ends."""

import os
import pickle
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from bot.cards.workshop.findings import party_fault
from bot.cards.workshop.page import page_of
from bot.cards.workshop.transcript import Line, transcript_of
from bot.formats.episode_file.reader import check_file, read_episode
from bot.formats.unreadable import Unreadable
from bot.play.workshop.worker import OUT_OF_MEMORY, SECONDS, Job, Refused, Report
from rules.episodes.autoplay import PlayedOut
from rules.episodes.episode import Episode
from rules.episodes.figures import figures_of
from rules.episodes.trials import Party, play_once, record_of, usual_parties

# The checker's own default, so that the bot and the terminal give the same figures.
_SEED = 1


def main() -> int:
    job: Job = pickle.load(sys.stdin.buffer)  # noqa: S301 - from the bot
    _limit(job.memory)
    try:
        answer = pickle.dumps(answer_to(job))
    except MemoryError:
        return OUT_OF_MEMORY
    sys.stdout.buffer.write(answer)
    return 0


def _limit(memory: int) -> None:
    """Windows has no such limits, and macOS may refuse them. There the bot's clock must do."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def answer_to(job: Job) -> Report | Refused:
    """Play for as long as the job allows, and draw the page."""
    episode, warnings = _read(job.text)
    if job.party and (fault := party_fault(episode, job.party.size)):
        return Refused(f"{fault}: leave out party, or change the file's heroes.")
    parties = [job.party] if job.party else usual_parties(episode, job.settings)
    transcript: list[Line] = []
    figures = []
    for place, party in enumerate(parties):
        seconds = (job.play_until - time.time()) / (len(parties) - place)
        plays = _plays(episode, party, job, until=time.time() + seconds)
        first = next(plays)
        transcript = transcript or transcript_of(first)
        figures.append(figures_of(episode, party, map(record_of, chain([first], plays))))
    is_cut_short = any(each.plays < job.plays and not each.was_given_up for each in figures)
    page = page_of(episode, figures, transcript, warnings)
    return Report(episode.title, figures, is_cut_short, page)


def _read(text: str) -> tuple[Episode, Sequence[str]]:
    """A file that an earlier release took still plays, so its new faults are only warnings."""
    try:
        checked = check_file(text.encode())
    except Unreadable as unreadable:
        return read_episode(text), unreadable.faults
    return checked.episode, checked.warnings


def _plays(episode: Episode, party: Party, job: Job, until: float) -> Iterator[PlayedOut]:
    """At least one, however late it is. None is begun that is likely to end too late."""
    for number in range(job.plays):
        began = time.time()
        yield play_once(episode, party, _SEED, number)
        # On Windows the parent is a launcher, and stays the same when the bot has gone.
        if sys.platform != "win32" and os.getppid() != job.bot:
            sys.exit("The bot has gone.")
        if time.time() + (time.time() - began) > until:
            return


if __name__ == "__main__":
    sys.exit(main())
