"""One of the many plays that test a story, and the record that the figures are made from."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from rules.character import Character
from rules.dice import SeededDice
from rules.episodes.autoplay import PlayedOut, autoplay
from rules.episodes.choices import has_no_open_choice
from rules.episodes.episode import Ending, Episode
from rules.episodes.moments import Faced, Fought, Opened, TookOffer, Voted
from rules.episodes.players import RandomPlayers
from rules.settings import DEFAULTS, Settings


class Party(NamedTuple):
    """Who plays: these heroes or, with none, so many that are rolled afresh for each play."""

    size: int
    heroes: tuple[Character, ...] = ()
    settings: Settings = DEFAULTS


def usual_parties(episode: Episode, settings: Settings = DEFAULTS) -> list[Party]:
    """The fewest rolled heroes that the episode allows, and the most."""
    return [Party(size, settings=settings) for size in sorted(set(episode.heroes))]


class BattleRecord(NamedTuple):
    key: str
    is_won: bool
    is_stalemate: bool
    rounds: int
    heroes: int
    deaths: int = 0


@dataclass
class Record:
    """What the figures need of one play. It is small, since it comes from another process."""

    # None if it did not end.
    ending: Ending | None
    # The scene that it ended in, or was given up in.
    last_scene: str
    # All who took part, with those who replaced the dead.
    heroes: int
    counters: tuple[int, ...]
    work: int
    visits: Counter[str]
    # Each pair of scenes of which the second came straight after the first.
    steps: set[tuple[str, str]]
    scenes_shown: int = 0
    # How many heroes died in each scene.
    deaths: Counter[str] = field(default_factory=Counter)
    battles: list[BattleRecord] = field(default_factory=list)
    # Each is a scene's key, and a place in its list.
    choices: set[tuple[str, int]] = field(default_factory=set)
    offers: set[tuple[str, int]] = field(default_factory=set)
    # The scenes that it found with no open choice.
    closed: set[str] = field(default_factory=set)

    @property
    def is_stuck(self) -> bool:
        return self.ending is None or any(battle.is_stalemate for battle in self.battles)


def play_once(episode: Episode, party: Party, seed: int, number: int) -> PlayedOut:
    """Each play has dice of its own, so it comes out the same wherever and whenever it is run."""
    dice = SeededDice(f"{seed} {party.size} {number}")
    players = RandomPlayers(dice, episode.skills)
    heroes = party.heroes or [players.newcomer() for _ in range(party.size)]
    return autoplay(episode, heroes, dice, players, party.settings)


def record_of(played: PlayedOut) -> Record:
    """Boil a play down to what is counted."""
    record = Record(
        ending=played.ending,
        last_scene=played.opened[-1],
        heroes=len(played.last.heroes),
        counters=played.last.story.counters,
        work=played.work,
        visits=Counter(played.opened),
        steps=set(pairwise(played.opened)),
    )
    key, has_fought = "", False
    for moment in played.moments:
        match moment:
            case Opened():
                key, has_fought = moment.keys[-1], False
                if moment.now.scene.text:
                    record.scenes_shown += 1
            case Voted():
                record.choices.add((key, moment.verdict.choice))
                if has_no_open_choice(moment.now):
                    record.closed.add(key)
            case TookOffer():
                record.offers.add((key, moment.place))
            case Fought():
                has_fought = True
                record.battles.append(_battle_record(key, moment))
            case Faced() if moment.now.heroes[moment.peril.hero].dead:
                record.deaths[key] += 1
                if has_fought:
                    battle = record.battles.pop()
                    record.battles.append(battle._replace(deaths=battle.deaths + 1))
    return record


def _battle_record(key: str, fought: Fought) -> BattleRecord:
    is_won = fought.result == "win"
    return BattleRecord(key, is_won, fought.is_stalemate, fought.rounds, len(fought.heroes))
