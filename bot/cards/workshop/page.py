"""The report of a test: one HTML file, which needs no network and no script."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from jinja2 import Template
from markupsafe import Markup

from bot.cards.core.pages import templates_of, with_emphasis
from bot.cards.core.words import counted
from bot.cards.workshop import findings, layout
from bot.cards.workshop.outline import Outline, outline_of
from bot.cards.workshop.story_map import maps_of, scene_box
from bot.cards.workshop.transcript import Line
from rules.episodes.episode import Episode
from rules.episodes.figures import ChoiceFigures, Figures, Loop, Share, pooled

_COLUMNS = 20
_DEADLIEST = 10
# Of the play that is told. It keeps the page within what Discord will take.
_MOST_LETTERS = 1_000_000
# With more scenes to choose in than this, each group of them is folded away.
_FEW_DECISIONS = 25


class Decision(NamedTuple):
    """A choice or an offer, over all the parties."""

    label: str
    taken: Share
    # One for each party, with whether it stands out from the scene's others.
    victories: list[tuple[Share, Literal["better", "worse", ""]]]


class DecisionScene(NamedTuple):
    key: str
    choices: list[Decision]
    offers: list[Decision]


class Histogram(NamedTuple):
    least: int
    most: int
    # For each party, the height of each column, from 0 to 1.
    heights: list[list[float]]


def page_of(
    episode: Episode,
    parties: Sequence[Figures],
    transcript: Sequence[Line],
    warnings: Sequence[str] = (),
) -> bytes:
    """The page for an episode's figures. The transcript is of one of the first party's plays."""
    outline = outline_of(episode)
    decisions = _decisions(episode, outline, parties)
    page = _template().render(
        episode=episode,
        parties=parties,
        plays=sum(each.plays for each in parties),
        faults=findings.faults_of(parties),
        warnings=[*findings.snags_of(parties), *warnings],
        maps=maps_of(episode, outline, parties),
        decks=outline.decks,
        boxes={key: scene_box(episode, parties, key) for key in episode.scenes},
        endings=_endings(episode, parties),
        deadly=_deadliest(parties),
        decisions=decisions,
        is_folded=sum(map(len, decisions.values())) > _FEW_DECISIONS,
        histograms={
            key: _histogram([each.counters[key] for each in parties]) for key in episode.counters
        },
        never_reached=findings.never_reached(parties),
        loops=_loops(parties),
        transcript=_cut_short(transcript),
    )
    return page.encode()


def _endings(episode: Episode, parties: Sequence[Figures]) -> list[tuple[str | None, list[Share]]]:
    """Each ending scene, the commonest first, and then None for plays in which all died."""
    keys = [key for key, scene in episode.scenes.items() if scene.end]
    rows: list[tuple[str | None, list[Share]]] = [
        (key, [each.last_scenes.get(key, Share(0, each.plays)) for each in parties]) for key in keys
    ]
    rows.sort(key=lambda row: -pooled(row[1]).part)
    all_died = [
        Share(sum(s.part for key, s in each.last_scenes.items() if key not in keys), each.plays)
        for each in parties
    ]
    if pooled(all_died).part:
        rows.append((None, all_died))
    return rows


def _deadliest(parties: Sequence[Figures]) -> list[str]:
    shares: dict[str, float] = defaultdict(float)
    for figures in parties:
        for key, share in figures.deaths_in.items():
            shares[key] += share.part / share.whole
    return sorted(shares, key=shares.__getitem__, reverse=True)[:_DEADLIEST]


def _decisions(
    episode: Episode, outline: Outline, parties: Sequence[Figures]
) -> dict[str, list[DecisionScene]]:
    """The scenes with choices or offers, under the name of their part of the map or their deck."""
    groups: dict[str, list[str]] = {}
    for part in outline.parts:
        keys = groups.setdefault(part.name or "The story", [])
        for place in part.places:
            if place.is_deck:
                encounters = outline.decks[place.key]
                groups[f"The deck “{place.key}”"] = [key for each in encounters for key in each]
            else:
                keys.append(place.key)
    decisions = {}
    for name, keys in groups.items():
        scenes = [
            DecisionScene(
                key,
                _compared([each.choices.get(key, []) for each in parties]),
                _compared([each.offers.get(key, []) for each in parties]),
            )
            for key in keys
            if episode.scenes[key].choices or episode.scenes[key].offers
        ]
        if scenes:
            decisions[name] = scenes
    return decisions


def _compared(parties: Sequence[list[ChoiceFigures]]) -> list[Decision]:
    decisions = []
    for place, alike in enumerate(zip(*parties, strict=True)):
        victories = []
        for choices in parties:
            others = pooled(each.victory for n, each in enumerate(choices) if n != place)
            victories.append((choices[place].victory, _standing(choices[place].victory, others)))
        decisions.append(Decision(alike[0].label, pooled(each.taken for each in alike), victories))
    return decisions


def _standing(one: Share, others: Share) -> Literal["better", "worse", ""]:
    """A difference counts if it is three standard errors, which luck seldom makes."""
    if min(one.whole, others.whole) < findings.FEW:
        return ""
    both = (one.part + others.part) / (one.whole + others.whole)
    error = math.sqrt(both * (1 - both) * (1 / one.whole + 1 / others.whole))
    difference = one.part / one.whole - others.part / others.whole
    if abs(difference) <= 3 * error:
        return ""
    if difference > 0:
        return "better"
    return "worse"


def _histogram(parties: Sequence[Counter[int]]) -> Histogram:
    """All the parties share one scale."""
    least, most = min(map(min, parties)), max(map(max, parties))
    width = math.ceil((most - least + 1) / _COLUMNS)
    heights = []
    for ends in parties:
        columns = [0] * ((most - least) // width + 1)
        for value, plays in ends.items():
            columns[(value - least) // width] += plays
        heights.append([plays / max(columns) for plays in columns])
    return Histogram(least, most, heights)


def _loops(parties: Sequence[Figures]) -> list[Loop]:
    """A loop that several parties went round is told once."""
    plays = sum(each.plays for each in parties)
    loops: list[Loop] = []
    for loop in (loop for figures in parties for loop in figures.loops):
        same = [each for each in loops if not set(each.scenes).isdisjoint(loop.scenes)]
        loops = [each for each in loops if each not in same]
        same.append(loop)
        scenes = list(dict.fromkeys(key for each in same for key in each.scenes))
        endless = Share(sum(each.endless.part for each in same), plays)
        loops.append(Loop(scenes, max(each.most_visits for each in same), endless))
    return loops


def _cut_short(transcript: Sequence[Line]) -> Sequence[Line]:
    letters = 0
    for place, line in enumerate(transcript):
        letters += len(line.text)
        if letters > _MOST_LETTERS:
            return [*transcript[:place], Line("ending", "The rest is too long for this page")]
    return transcript


def _emphasised(text: str) -> Markup:
    """An episode's bold and italics, as HTML."""
    return Markup(with_emphasis(str(Markup.escape(text))))  # noqa: S704 - escaped first


@cache
def _template() -> Template:
    environment = templates_of("bot.cards.workshop")
    environment.filters |= {
        "counted": counted,
        "emphasised": _emphasised,
        "party": findings.party_words,
        "percent": findings.share_words,
        "spread": findings.spread_of,
        "thousands": "{:,}".format,
    }
    environment.globals |= {
        "strips_of": layout.strips_of,
        "FEW": findings.FEW,
        "BOX_WIDTH": layout.BOX_WIDTH,
        "BOX_HEIGHT": layout.BOX_HEIGHT,
    }
    return environment.get_template("report.html")
