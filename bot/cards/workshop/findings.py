"""The figures in plain words, which the card, the page and the terminal share."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from bot.cards.core.words import counted, listed
from bot.formats.text import shorten
from rules.battle.forecast import MOST_ROUNDS
from rules.episodes.episode import Episode
from rules.episodes.figures import BattleFigures, Figures, Share
from rules.episodes.trials import Party

# A share of fewer than this can be out by more than 15 points.
FEW = 40
# In rounds. Most battles take two to five.
_LONG_BATTLE = 15


class Spread(NamedTuple):
    least: int
    middle: int
    most: int


def spread_of(ends: Counter[int]) -> Spread:
    return Spread(min(ends), median_low(ends.elements()), max(ends))


def share_words(share: Share) -> str:
    """Such as "62%", or "5 of 8" where there are few. Nothing uncertain is rounded to certain."""
    if share.whole < FEW:
        return f"{share.part} of {share.whole}"
    percent = round(100 * share.part / share.whole)
    if percent == 0 and share.part:
        return "<1%"
    if percent == 100 and share.part < share.whole:
        return ">99%"
    return f"{percent}%"


def party_words(party: Party) -> str:
    if party.heroes:
        return listed((hero.name for hero in party.heroes), most=6)
    return counted(party.size, "hero", "heroes")


def scene_names(keys: Sequence[str], most: int | None = None) -> str:
    return listed((f"“{shorten(key, 50)}”" for key in keys), most)


def never_reached(parties: Sequence[Figures]) -> list[str]:
    """The scenes that no play of any party came to."""
    first = parties[0].never_reached
    return [key for key in first if not any(each.scenes[key].part for each in parties)]


def faults_of(parties: Sequence[Figures]) -> list[str]:
    """The faults of the file that only playing it shows."""
    faults: dict[str, str] = {}
    for figures in parties:
        for key, share in figures.closed.items():
            fault = (
                f"Scene {scene_names([key])}: every choice was closed or too dear in "
                f"{_times(share, 'play', figures)}: add one with no if, unless or cost."
            )
            faults.setdefault(key, fault)
    return list(faults.values())


def snags_of(parties: Sequence[Figures]) -> list[str]:
    """Where plays got stuck: in a loop, or in a battle. Each is told once."""
    snags: dict[tuple[str, str], str] = {}
    for figures in parties:
        for loop in figures.loops:
            if loop.endless.part:
                snag = (
                    f"The story never ended in {_times(loop.endless, 'play', figures)}. It went "
                    f"round {scene_names(loop.scenes, most=6)}: see that the way out can open."
                )
                snags.setdefault(("loop", loop.scenes[0]), snag)
        if figures.endless.part > sum(loop.endless.part for loop in figures.loops):
            snag = (
                f"The story was too long to finish in {_times(figures.endless, 'play', figures)}."
            )
            snags.setdefault(("length", ""), snag)
        for key, battle in figures.battles.items():
            if battle.stalemates.part or battle.rounds > _LONG_BATTLE * battle.wins.whole:
                snags.setdefault(("battle", key), _too_long(key, battle, figures))
    return list(snags.values())


def _too_long(key: str, battle: BattleFigures, figures: Figures) -> str:
    if battle.stalemates.part:
        fights = _times(battle.stalemates, "fight", figures)
        how = f"was undecided after {MOST_ROUNDS} rounds, and so lost, in {fights}"
    else:
        rounds = battle.rounds / battle.wins.whole
        how = f"took {rounds:.0f} rounds on average with {party_words(figures.party)}"
    return (
        f"The battle in {scene_names([key])} {how}. Neither side can hurt the other enough: "
        "give the enemies less armour or Body."
    )


def _times(share: Share, noun: str, figures: Figures) -> str:
    return f"{share.part:,} of {counted(share.whole, noun)} with {party_words(figures.party)}"


def party_fault(episode: Episode, size: int) -> str | None:
    """Why a party of this size cannot play, if it cannot."""
    fewest, most = episode.heroes
    if fewest <= size <= most:
        return None
    allowed = counted(most, "hero", "heroes")
    if fewest < most:
        allowed = f"{fewest} to {allowed}"
    return f"{episode.title} is for {allowed}, and this party has {size}"
