"""Choosing a card's line of narration. The lines themselves are in narration.toml."""

import tomllib
from collections.abc import Iterator, Sequence
from importlib import resources

from bot.store.entry import Entry, Part
from rules import beats as b
from rules.reading import Roll
from rules.scores import PILLAR_OF

LINES: dict[str, list[str]] = tomllib.loads(
    resources.files(__package__).joinpath("narration.toml").read_text("utf-8")
)

# When several things happen in one entry, the first of these is the one to tell.
_GRAVEST_FIRST = (
    "died_of_doom", "died_of_wounds", "amok", "doomed", "surge", "hubris_pleased",
    "hubris_angered", "hubris_unmoved", "fell",
)  # fmt: skip
_BY_KIND = {"new": "birth", "pregen": "birth", "end": "battle_end"}


def narrate(entry: Entry) -> list[str]:
    """The entry's number picks the line, so it takes no dice, and comes out the same again."""
    return _pick(_lines_for(entry), entry.number)


def narrate_fate(entry: Entry, part: Part) -> list[str]:
    """What befell one of a crowd, to be told under that one's name."""
    return _pick(_gravest(part.beats), entry.number + entry.parts.index(part))


def _pick(lines: list[str], turn: int) -> list[str]:
    return [f"*{lines[turn % len(lines)]}*"] if lines else []


def _gravest(beats: Sequence[b.Beat]) -> list[str]:
    moments = _moments_in(beats)
    return next((LINES[grave] for grave in _GRAVEST_FIRST if grave in moments), [])


def _lines_for(entry: Entry) -> list[str]:
    if entry.kind in _BY_KIND:
        return LINES[_BY_KIND[entry.kind]]
    if entry.kind == "contest":
        won = [any(isinstance(x, b.ContestWon) for x in part.beats) for part in entry.parts]
        return LINES["contest_won" if won[0] else "contest_lost" if won[1] else "contest_drawn"]
    if entry.kind == "night" and len(entry.parts) > 1:
        return LINES["nightfall"]
    if grave := _gravest(entry.beats):
        return grave
    if tries := [beat.die for beat in entry.beats if isinstance(beat, b.Tried)]:
        return _prayer(tries[-1]) if entry.kind == "pray" else _check(tries[-1], entry)
    moments = _moments_in(entry.beats)
    return LINES[moments[-1]] if moments else LINES.get(entry.kind, [])


def _check(roll: Roll, entry: Entry) -> list[str]:
    if roll.miracle or roll.disaster:
        return LINES["miracle" if roll.miracle else "disaster"]
    verdict = "success" if roll.success else "failure"
    if entry.is_attack:
        return LINES[f"attack_{verdict}"]
    pillar = PILLAR_OF.get(roll.score, roll.score)
    # All of a pillar's scores draw on lists of one length, so that near entries never share a line.
    return LINES.get(f"any_{pillar}_{verdict}", []) + LINES[f"{roll.score}_{verdict}"]


def _prayer(roll: Roll) -> list[str]:
    return LINES[
        "prayer_heard" if roll.success else "prayer_jinx" if roll.face % 2 else "prayer_lesson"
    ]


def _moments_in(beats: Sequence[b.Beat]) -> list[str]:
    # The lines for a fall are those of a fight, and do not suit one at nightfall.
    unsuited = "fell" if b.RageEnded() in beats else None
    return [moment for beat in beats for moment in _moments(beat) if moment != unsuited]


def _moments(beat: b.Beat) -> Iterator[str]:
    match beat:
        case b.HubrisTested(roll):
            mood = "pleased" if roll.margin else "angered" if roll.overreach else "unmoved"
            yield "surge" if roll.miracle else f"hubris_{mood}"
        case b.MadnessChecked(_, result) | b.NightPassed(_, result):
            yield {"rest": "growth"}.get(result, result)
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
        case b.Doomed() | b.Fell():
            yield "fell" if isinstance(beat, b.Fell) else "doomed"
