"""The figures for a terminal, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.cards.core.words import counted
from bot.cards.workshop.findings import party_words, share_words, spread_of
from rules.episodes.figures import Figures


def figure_lines(figures: Figures) -> Iterator[str]:
    """One party's figures. Those of each choice are left to the page and the JSON."""
    heading = f"{party_words(figures.party)}, {counted(figures.plays, 'play')}"
    if figures.was_given_up:
        heading += " (the rest were not played, since most got stuck)"
    yield heading
    for ending, share in figures.endings.items():
        yield f"  {ending}: {share.value:.1%}"
    if figures.endless.part:
        yield f"  no end: {figures.endless.value:.1%}"
    yield f"  deaths: {figures.deaths.value:.1%} of heroes"
    yield f"  scenes in a play: {figures.scenes_shown:.0f}"
    for key, battle in figures.battles.items():
        if battle.wins.whole:
            won, dead = share_words(battle.wins), share_words(battle.deaths)
            yield f"  battle {key}: wins {won}, deaths {dead}"
    for key, ends in figures.counters.items():
        spread = spread_of(ends)
        yield f"  counter {key}: ends at {spread.middle:,} ({spread.least:,} to {spread.most:,})"
    for loop in figures.loops:
        yield f"  loop: {', '.join(loop.scenes)} (up to {loop.most_visits:,} visits)"
    yield f"  never reached: {', '.join(figures.never_reached) or 'none'}"


def as_json(parties: Sequence[Figures]) -> dict[str, Any]:
    """A share of nothing, such as the wins of a battle that was never fought, is None."""
    return {"parties": [_party(figures) for figures in parties]}


def _party(figures: Figures) -> dict[str, Any]:
    return {
        "heroes": figures.party.size,
        "plays": figures.plays,
        "endings": {ending: share.value for ending, share in figures.endings.items()},
        "deaths": figures.deaths.value,
        "scenes": {key: share.value for key, share in figures.scenes.items()},
        "battles": {
            key: {"wins": battle.wins.value, "deaths": battle.deaths.value}
            for key, battle in figures.battles.items()
        },
        "choices": {
            key: [
                {"label": each.label, "taken": each.taken.value, "victory": each.victory.value}
                for each in choices
            ]
            for key, choices in figures.choices.items()
        },
    }
