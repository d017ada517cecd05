"""The figures of a story, counted from many plays. Every report only shows them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from rules.episodes.episode import Ending, Episode
from rules.episodes.loops import loops_among
from rules.episodes.trials import BattleRecord, Party, Record

# Once most plays are stuck, and this much work is done, more of them would tell nothing new.
_PATIENCE = 40_000


class Share(NamedTuple):
    """So many, out of so many."""

    part: int
    whole: int

    @property
    def value(self) -> float | None:
        """From 0 to 1. With nothing to count, there is none."""
        if not self.whole:
            return None
        return self.part / self.whole


def pooled(shares: Iterable[Share]) -> Share:
    """Several parties' shares as one."""
    some = list(shares)
    return Share(sum(each.part for each in some), sum(each.whole for each in some))


class BattleFigures(NamedTuple):
    # Of the times that it was fought.
    wins: Share
    stalemates: Share
    # Of the heroes who fought in it.
    deaths: Share
    # In all.
    rounds: int


class ChoiceFigures(NamedTuple):
    """Of a choice, or an offer."""

    label: str
    # Of all plays.
    taken: Share
    # Of the plays that took it.
    victory: Share


class Loop(NamedTuple):
    """Scenes that lead back to each other."""

    # Those that a play came to twice, with the most visited first.
    scenes: list[str]
    # The most visits that one play paid to one of them.
    most_visits: int
    # Of all plays, those that never got out.
    endless: Share


@dataclass(frozen=True, kw_only=True)
class Figures:
    """Scenes are named by their keys, in the order of the file. Most shares are of plays."""

    party: Party
    plays: int
    # Whether plays were left unplayed because most were stuck.
    was_given_up: bool
    endings: Mapping[Ending, Share]
    endless: Share
    # The scene that a play ended in, which has no `end` if all died there.
    last_scenes: Mapping[str, Share]
    # Of all heroes.
    deaths: Share
    deaths_in: Mapping[str, Share]
    scenes_shown: float
    scenes: Mapping[str, Share]
    # Those that drew from each deck.
    decks: Mapping[str, Share]
    steps: Mapping[tuple[str, str], Share]
    battles: Mapping[str, BattleFigures]
    choices: Mapping[str, list[ChoiceFigures]]
    offers: Mapping[str, list[ChoiceFigures]]
    # For each counter, how many plays ended with each value.
    counters: Mapping[str, Counter[int]]
    loops: list[Loop]
    # The scenes that were found with no open choice, which is a fault.
    closed: Mapping[str, Share]

    @property
    def never_reached(self) -> list[str]:
        return [key for key, share in self.scenes.items() if not share.part]


def figures_of(episode: Episode, party: Party, records: Iterable[Record]) -> Figures:
    """Count one or more plays, in order. It stops early if most of them are stuck."""
    tally, was_given_up = _Tally(episode), False
    for record in records:
        if 2 * tally.stuck > tally.plays and tally.work > _PATIENCE:
            was_given_up = True
            break
        tally.add(record)

    scenes, plays = episode.scenes, tally.plays
    return Figures(
        party=party,
        plays=plays,
        was_given_up=was_given_up,
        endings={each: Share(tally.endings[each], plays) for each in get_args(Ending)},
        endless=Share(tally.endings[None], plays),
        last_scenes=_shares(episode, tally.last_scenes, plays),
        deaths=Share(tally.deaths.total(), tally.heroes),
        deaths_in=_shares(episode, tally.deaths, tally.heroes),
        scenes_shown=tally.scenes_shown / plays,
        scenes={key: Share(tally.reached[key], plays) for key in scenes},
        decks={deck: Share(tally.decks[deck], plays) for deck in episode.decks},
        steps={step: Share(tally.steps[step], plays) for step in sorted(tally.steps)},
        battles={key: _battle(tally.battles[key]) for key in scenes if scenes[key].battle},
        choices={
            key: tally.choices.figures(key, [each.label for each in scene.choices], plays)
            for key, scene in scenes.items()
            if scene.choices
        },
        offers={
            key: tally.offers.figures(key, [each.label for each in scene.offers], plays)
            for key, scene in scenes.items()
            if scene.offers
        },
        counters={key: tally.counters[place] for key, place in episode.counter_places.items()},
        loops=_loops(episode, tally),
        closed=_shares(episode, tally.closed, plays),
    )


@dataclass
class _Decisions:
    """How many plays took each choice or offer, and how many of those were won."""

    taken: Counter[tuple[str, int]] = field(default_factory=Counter)
    won: Counter[tuple[str, int]] = field(default_factory=Counter)

    def add(self, taken: set[tuple[str, int]], ending: Ending | None) -> None:
        self.taken.update(taken)
        if ending == "victory":
            self.won.update(taken)

    def figures(self, key: str, labels: list[str], plays: int) -> list[ChoiceFigures]:
        figures = []
        for place, label in enumerate(labels):
            taken, won = self.taken[key, place], self.won[key, place]
            figures.append(ChoiceFigures(label, Share(taken, plays), Share(won, taken)))
        return figures


class _Tally:
    def __init__(self, episode: Episode) -> None:
        self.episode = episode
        self.plays = self.stuck = self.work = self.heroes = self.scenes_shown = 0
        self.endings: Counter[Ending | None] = Counter()
        self.last_scenes: Counter[str] = Counter()
        self.given_up_in: Counter[str] = Counter()
        self.deaths: Counter[str] = Counter()
        self.reached: Counter[str] = Counter()
        self.decks: Counter[str | None] = Counter()
        self.most_visits: Counter[str] = Counter()
        self.steps: Counter[tuple[str, str]] = Counter()
        self.closed: Counter[str] = Counter()
        self.battles: dict[str, list[BattleRecord]] = defaultdict(list)
        self.choices, self.offers = _Decisions(), _Decisions()
        self.counters: dict[int, Counter[int]] = defaultdict(Counter)

    def add(self, record: Record) -> None:
        self.plays += 1
        if record.is_stuck:
            self.stuck += 1
        self.work += record.work
        self.heroes += record.heroes
        self.scenes_shown += record.scenes_shown
        self.endings[record.ending] += 1
        if record.ending:
            self.last_scenes[record.last_scene] += 1
        else:
            [(most_visited, _)] = record.visits.most_common(1)
            self.given_up_in[most_visited] += 1
        self.deaths.update(record.deaths)
        self.reached.update(record.visits.keys())
        self.decks.update({self.episode.scenes[key].deck for key in record.visits})
        for key, visits in record.visits.items():
            self.most_visits[key] = max(self.most_visits[key], visits)
        self.steps.update(record.steps)
        self.closed.update(record.closed)
        for battle in record.battles:
            self.battles[battle.key].append(battle)
        self.choices.add(record.choices, record.ending)
        self.offers.add(record.offers, record.ending)
        for place, count in enumerate(record.counters):
            self.counters[place][count] += 1


def _shares(episode: Episode, counts: Counter[str], whole: int) -> dict[str, Share]:
    return {key: Share(counts[key], whole) for key in episode.scenes if counts[key]}


def _battle(fought: list[BattleRecord]) -> BattleFigures:
    return BattleFigures(
        wins=Share(sum(each.is_won for each in fought), len(fought)),
        stalemates=Share(sum(each.is_stalemate for each in fought), len(fought)),
        deaths=Share(sum(each.deaths for each in fought), sum(each.heroes for each in fought)),
        rounds=sum(each.rounds for each in fought),
    )


def _loops(episode: Episode, tally: _Tally) -> list[Loop]:
    loops = []
    for group in loops_among(sorted(tally.steps)):
        in_order = sorted(group, key=episode.scene_places.__getitem__)
        repeated = [key for key in in_order if tally.most_visits[key] > 1]
        if repeated:
            repeated.sort(key=tally.most_visits.__getitem__, reverse=True)
            endless = Share(sum(tally.given_up_in[key] for key in group), tally.plays)
            loops.append(Loop(repeated, tally.most_visits[repeated[0]], endless))
    return sorted(loops, key=lambda loop: episode.scene_places[loop.scenes[0]])
