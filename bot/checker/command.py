"""`grunt-bot episode check`: validate an episode, and play it many times."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from bot.cards.core.words import counted
from bot.cards.workshop import findings
from bot.cards.workshop.page import page_of
from bot.cards.workshop.transcript import Line, as_text, transcript_of
from bot.checker.cores import on_every_core
from bot.checker.printing import as_json, figure_lines
from bot.formats.episode_file.reader import check_path
from bot.formats.unreadable import Unreadable
from bot.formats.upload import UPLOAD_LIMIT, read_upload, require_importable, text_of_upload
from rules.character import Character
from rules.episodes.episode import Episode
from rules.episodes.figures import Figures, figures_of
from rules.episodes.trials import Party, play_once, usual_parties

_INTERRUPTED = 130


class _CannotCheck(Exception):
    """Its arguments are the lines to print."""


def check_episode(options: Namespace) -> int:
    """Print a report, and return the exit code."""
    # Under these two options, the output holds nothing else.
    remarks = sys.stderr if options.json or options.transcript else sys.stdout
    try:
        episode, warnings = _read(options.file)
        parties = _parties(episode, options)
        if options.report:
            _require_a_place(options.report, [options.file, *options.hero])
        figures = _test(episode, parties, options)
        transcript = []
        if options.transcript or options.report:
            transcript = transcript_of(play_once(episode, parties[0], options.seed, 0))
        _print_figures(episode, figures, transcript, options)
        if options.report:
            _write(options.report, page_of(episode, figures, transcript, warnings))
            print(f"\nThe report is in {options.report}: open it in a browser.", file=remarks)
    except _CannotCheck as problem:
        print(*problem.args, sep="\n", file=remarks)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED

    faults = findings.faults_of(figures)
    lines = [f"Warning: {warning}" for warning in (*warnings, *findings.snags_of(figures))]
    if faults:
        lines += [*faults, _fault_count(faults, options.file)]
    if lines:
        print("", *lines, sep="\n", file=remarks)
    return 1 if faults else 0


def _read(path: Path) -> tuple[Episode, list[str]]:
    with _reading(path):
        checked = check_path(path)
    return checked.episode, list(checked.warnings)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Turn a failure to read this file into the lines to print."""
    try:
        yield
    except OSError as error:
        raise _CannotCheck(f"{path} cannot be read: {error.strerror}.") from None
    except Unreadable as unreadable:
        raise _CannotCheck(*unreadable.faults, _fault_count(unreadable.faults, path)) from None


def _fault_count(faults: Iterable[str], path: Path) -> str:
    return f"{counted(len(list(faults)), 'fault')} in {path}."


def _parties(episode: Episode, options: Namespace) -> list[Party]:
    size = len(options.hero) or options.heroes
    if size is None:
        return usual_parties(episode)
    if fault := findings.party_fault(episode, size):
        way = "one --hero for each" if options.hero else "--heroes in that range"
        raise _CannotCheck(f"{fault}: give {way}.")
    return [Party(size, tuple(map(_read_hero, options.hero)))]


def _read_hero(path: Path) -> Character:
    with _reading(path):
        with path.open("rb") as file:
            data = file.read(UPLOAD_LIMIT + 1)
        require_importable(path.name, len(data))
        hero = read_upload(path.name, text_of_upload(data)).character()
    if hero.is_foe or hero.dead or hero.retired:
        raise _CannotCheck(
            f"{hero.name}, in {path}, is dead, retired or a foe: give a living hero."
        )
    return hero


def _test(episode: Episode, parties: list[Party], options: Namespace) -> list[Figures]:
    plays = options.plays
    if options.transcript and not (options.json or options.report):
        parties, plays = parties[:1], 1
    figures = []
    try:
        with on_every_core(episode) as play:
            for party in parties:
                with closing(play(party, options.seed, plays)) as records:
                    # The first play forks the workers, which must precede the bar's thread.
                    begun = chain([next(records)], records)
                    bar = tqdm(
                        begun,
                        findings.party_words(party),
                        plays,
                        leave=False,
                        unit=" plays",
                        disable=plays == 1,
                    )
                    with bar:
                        figures.append(figures_of(episode, party, bar))
    except BrokenExecutor:
        raise _CannotCheck(
            "A process that was playing the episode died, perhaps for want of memory: try again."
        ) from None
    return figures


def _require_a_place(report: Path, sources: list[Path]) -> None:
    """So that a slip costs neither the wait for the plays nor the author's own file."""
    if report.is_dir() or not report.parent.is_dir():
        raise _CannotCheck(f"{report} cannot be written: name a file in a folder that exists.")
    if report.suffix.lower() == ".toml" or (report.exists() and any(map(report.samefile, sources))):
        raise _CannotCheck(f"{report} is no place for a page: give a name such as report.html.")


def _write(report: Path, page: bytes) -> None:
    try:
        report.write_bytes(page)
    except OSError as error:
        raise _CannotCheck(f"{report} cannot be written: {error.strerror}.") from None


def _print_figures(
    episode: Episode, parties: list[Figures], transcript: list[Line], options: Namespace
) -> None:
    if options.json:
        document = as_json(parties)
        if options.transcript:
            document["transcript"] = as_text(episode.title, transcript)
        print(json.dumps(document, indent=2))
    elif options.transcript:
        print(as_text(episode.title, transcript))
    else:
        verdict = ""
        if not findings.faults_of(parties):
            verdict = ", and no fault in the file"
        print(f"{episode.title}: {counted(len(episode.scenes), 'scene')}{verdict}.")
        for figures in parties:
            print("", *figure_lines(figures), sep="\n")
