"""Four heroes to start with, after examples in the book."""

from collections.abc import Mapping
from types import MappingProxyType

from rules.character import Character, amended
from rules.scores import ABILITIES, MANIAS


def _hero(name: str, abilities: str, manias: tuple[int, int, int], deeds: int) -> Character:
    numbers = [*map(int, abilities.replace(" ", "")), *manias]
    scores = dict(zip(ABILITIES + MANIAS, numbers, strict=True))
    return amended(Character(name=name, deeds=deeds), scores)


READY_MADE: Mapping[str, Character] = MappingProxyType(
    {
        hero.name: hero
        for hero in (
            _hero("Alexander", "465 466 666", (6, 7, 9), deeds=1),
            _hero("Alexander in India", "465 466 666", (18, 18, 18), deeds=100),
            _hero("Private Ed", "333 464 213", (0, 5, 0), deeds=0),
            _hero("Eteus", "445 423 423", (4, 1, 1), deeds=0),
        )
    }
)
