"""Beats as the journal and the table file hold them.

Tags and field names are a stored format: add to them, and never rename one.
"""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rules import beats as b

VERSION = 1

BEATS: dict[str, type[b.Beat]] = {
    "born": b.Born,
    "swapped": b.Swapped,
    "ability_raised": b.AbilityRaised,
    "mania_raised": b.ManiaRaised,
    "mania_overflowed": b.ManiaOverflowed,
    "pathos_earned": b.PathosEarned,
    "adjusted": b.Adjusted,
    "marked": b.Marked,
    "prelude": b.PreludeTried,
    "boosted": b.Boosted,
    "tried": b.Tried,
    "rerolled": b.Rerolled,
    "faded": b.Faded,
    "hubris": b.HubrisTested,
    "rout_awoke": b.RoutAwoke,
    "rout_surged": b.RoutSurged,
    "jinxed": b.Jinxed,
    "overreached": b.Overreached,
    "dealt": b.Dealt,
    "madness": b.MadnessChecked,
    "doomed": b.Doomed,
    "capped": b.Capped,
    "madness_stopped": b.MadnessStopped,
    "roused": b.Roused,
    "rage_ended": b.RageEnded,
    "night": b.NightPassed,
    "died": b.Died,
    "wounded": b.Wounded,
    "struck": b.Struck,
    "withdrew": b.Withdrew,
    "shielded": b.Shielded,
    "reeled": b.Reeled,
    "held_back": b.HeldBack,
    "nerve": b.NerveTested,
    "fate": b.FateTried,
    "fell": b.Fell,
    "healed": b.Healed,
    "vision": b.Envisioned,
    "invoked": b.Invoked,
    "told": b.MadeTheDifference,
    "contended": b.Contended,
    "contest_won": b.ContestWon,
    "share_won": b.ShareWon,
    "duel_won": b.DuelWon,
    "left_the_field": b.LeftTheField,
    "deed": b.DeedEarned,
    "shadow_met": b.ShadowMet,
    "shadow_fell": b.ShadowFell,
    "ability_lowered": b.AbilityLowered,
    "lot": b.LotCast,
    "went_without": b.WentWithout,
    "spared": b.Spared,
    "thrown": b.Thrown,
}
_TAGS = {kind: tag for tag, kind in BEATS.items()}


@cache
def _adapter(tag: str) -> TypeAdapter[b.Beat]:
    return TypeAdapter(BEATS[tag])


def write_beat(beat: b.Beat) -> dict[str, Any]:
    tag = _TAGS[type(beat)]
    return {"tag": tag, "v": VERSION, **_adapter(tag).dump_python(beat, mode="json")}


def read_beat(stored: dict[str, Any]) -> b.Beat:
    if stored["tag"] not in BEATS or stored["v"] > VERSION:
        raise ValueError("it has a beat that this release does not know")
    return _adapter(stored["tag"]).validate_python(stored)
