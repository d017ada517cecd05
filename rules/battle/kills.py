"""Who struck whom, and who felled whom."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.beats import Beat, Fell, Wounded
from rules.character import Character


class Blow(NamedTuple):
    # None if nobody was named as having dealt it.
    by: int | None
    target: int
    wounds: int
    felled: bool


def blow_in(parts: Sequence[tuple[int | None, Sequence[Beat]]]) -> Blow | None:
    """The one blow of an attack or of named damage, or a fall that no blow brought."""
    for who, beats in parts:
        wounds = [beat.total for beat in beats if isinstance(beat, Wounded)]
        if who and (wounds or Fell() in beats):
            by = next((other for other, _ in parts if other != who), None) if wounds else None
            return Blow(by, who, sum(wounds), Fell() in beats)
    return None


def kills(blows: Iterable[Blow], now: Mapping[int, Character]) -> Counter[int]:
    """Count each one's kills: the foes whom they felled last and who stay down, and the dead."""
    felled_by = {blow.target: blow.by for blow in blows if blow.felled}
    slain = {who for who in felled_by if now[who].dead or (now[who].is_foe and now[who].down)}
    return Counter(by for who, by in felled_by.items() if by and who in slain)
