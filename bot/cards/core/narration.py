"""Choosing a card's line of narration. The lines themselves are in narration.toml."""

import tomllib
from collections.abc import Callable, Iterator, Sequence
from importlib import resources

from bot.play.core.entry_view import EntryView
from bot.play.core.policy import is_crowd
from bot.store.entry import Part
from rules import beats as b
from rules.dice import Roll
from rules.scores import PILLAR_OF

LINES: dict[str, list[str]] = tomllib.loads(
    resources.files(__package__).joinpath("narration.toml").read_text("utf-8")
)

# When several things happen in one entry, the first of these is the one to tell.
_GRAVEST_FIRST = (
    "died_of_doom", "died_of_wounds", "died_of_fate", "amok", "doomed", "surge",
    "hubris_pleased", "hubris_angered", "hubris_unmoved", "fell",
)  # fmt: skip
# The lines to choose from for an entry.
Narration = Callable[[EntryView], list[str]]


def pick(lines: Sequence[str], turn: int) -> str:
    if not lines:
        return ""
    return lines[turn % len(lines)]


def narrated(lines: Sequence[str], turn: int) -> list[str]:
    """The pick as a card shows it, if there is one."""
    if not lines:
        return []
    return [f"*{pick(lines, turn)}*"]


def narrate(view: EntryView, narration: Narration) -> list[str]:
    """The entry's number picks the line, so it takes no dice, and comes out the same again."""
    return narrated(narration(view), view.number)


def narrate_fate(view: EntryView, part: Part) -> list[str]:
    """What happened to one of a crowd, to be told under that one's name."""
    return narrated(_gravest(part.beats), view.number + view.parts.index(part))


def _gravest(beats: Sequence[b.Beat]) -> list[str]:
    moments = _moments_in(beats)
    return next((LINES[grave] for grave in _GRAVEST_FIRST if grave in moments), [])


def always(key: str) -> Narration:
    return lambda _view: LINES[key]


def by_beats(view: EntryView) -> list[str]:
    """The lines for the gravest thing that happened, or else the last, or else the entry's kind."""
    if grave := _gravest(view.beats):
        return grave
    if moments := _moments_in(view.beats):
        return LINES.get(moments[-1], [])
    return LINES.get(view.kind, [])


def contest(view: EntryView) -> list[str]:
    won = [any(isinstance(beat, b.ContestWon) for beat in part.beats) for part in view.parts]
    if won[0]:
        return LINES["contest_won"]
    if won[1]:
        return LINES["contest_lost"]
    return LINES["contest_drawn"]


def night(view: EntryView) -> list[str]:
    if is_crowd(view):
        return LINES["nightfall"]
    return by_beats(view)


def healing(view: EntryView) -> list[str]:
    if view.sheet.character.at_deaths_door:
        return []
    return LINES["heal"]


def check(view: EntryView) -> list[str]:
    if notable := blow(view):
        return notable
    roll = b.last_roll(view.beats)
    verdict = "success" if roll.success else "failure"
    if view.is_attack:
        return LINES[f"attack_{verdict}"]
    pillar = PILLAR_OF.get(roll.score, roll.score)
    # These lists have equal lengths within a pillar, so that nearby entries never repeat a line.
    return LINES.get(f"any_{pillar}_{verdict}", []) + LINES[f"{roll.score}_{verdict}"]


def blow(view: EntryView) -> list[str]:
    """The lines for a roll that matters: something grave, a miracle or a disaster. Else none."""
    roll = b.last_roll(view.beats)
    if grave := _gravest(view.beats):
        return grave
    if roll.miracle:
        return LINES["miracle"]
    if roll.disaster:
        return LINES["disaster"]
    return []


def move(view: EntryView) -> list[str]:
    verdict = "success" if b.last_roll(view.beats).success else "failure"
    if view.rolled_move == "terrify" and b.Withdrew("fled") not in view.beats:
        verdict = "failure"
    return _gravest(view.beats) or LINES[f"{view.rolled_move}_{verdict}"]


def nerve(view: EntryView) -> list[str]:
    """Its lines speak of a crowd, so one enemy's test has none."""
    if sum(isinstance(beat, b.NerveTested) for beat in view.beats) == 1:
        return []
    if b.Withdrew("fled") in view.beats:
        return LINES["nerve_broke"]
    return LINES["terrify_failure"]


def fate(view: EntryView) -> list[str]:
    if is_crowd(view):
        return []
    return _gravest(view.beats) or LINES["spared_by_fate"]


def faced(view: EntryView) -> list[str]:
    if any(isinstance(beat, b.FateTried) for beat in view.beats):
        return fate(view)
    return _gravest(view.beats)


def prayer(view: EntryView) -> list[str]:
    if grave := _gravest(view.beats):
        return grave
    if b.last_roll(view.beats).success:
        return LINES["prayer_heard"]
    if b.Jinxed() in view.beats:
        return LINES["prayer_jinx"]
    return LINES["prayer_lesson"]


def _moments_in(beats: Sequence[b.Beat]) -> list[str]:
    """The keys of narration.toml that suit these beats, in order."""
    moments = [moment for beat in beats for moment in _moments(beat)]
    if b.RageEnded() in beats:
        # The lines for a fall are those of a fight, and do not suit one at nightfall.
        return [moment for moment in moments if moment != "fell"]
    return moments


def _mood_of_the_furies(roll: Roll) -> str:
    if roll.miracle:
        return "surge"
    if roll.margin:
        return "hubris_pleased"
    if roll.overreach:
        return "hubris_angered"
    return "hubris_unmoved"


def _moments(beat: b.Beat) -> Iterator[str]:
    match beat:
        case b.HubrisTested(roll):
            yield _mood_of_the_furies(roll)
        case b.MadnessChecked(_, result) | b.NightPassed(_, result):
            yield "growth" if result == "rest" else result
        case b.Died(cause):
            yield f"died_of_{cause}"
        case b.Roused(by):
            yield by
        case b.Envisioned(roll):
            yield "vision_seen" if roll.margin else "vision_dark"
        case b.Invoked(mania):
            yield f"invoke_{mania}"
        case b.Wounded(total=total):
            yield "wounded" if total else "unharmed"
        case b.Doomed():
            yield "doomed"
        case b.Fell():
            yield "fell"
