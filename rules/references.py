"""Numbers that refer to something in the game.

A stored field that is declared with one of these types is renumbered when its game is imported,
however deep it lies in dataclasses, tuples and mappings. A plain `int` is left as it is.
"""

from enum import Enum, auto
from typing import Annotated


class RefersTo(Enum):
    CHARACTER = auto()
    ENTRY = auto()
    BATTLE = auto()


CharacterId = Annotated[int, RefersTo.CHARACTER]
EntryNumber = Annotated[int, RefersTo.ENTRY]
BattleId = Annotated[int, RefersTo.BATTLE]
