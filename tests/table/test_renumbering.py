"""An import renumbers what a field's type declares to be a reference, and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pytest

from bot.play.table.file.renumbering import Renumbering
from bot.store.battles import Battle
from rules.references import BattleId, CharacterId, EntryNumber

NEW = Renumbering(characters={3: 30, 4: 40}, battles={3: 300}, numbers=[3, 9], first_number=100)


@dataclass
class Pick:
    hero: CharacterId
    target: int


class Taken(NamedTuple):
    offer: int
    hero: CharacterId


@dataclass
class Tale:
    last: Taken
    lead: CharacterId | None
    counters: Mapping[str, int]
    picks: tuple[Pick, ...]
    taken: tuple[tuple[CharacterId, int], ...]
    seen: Mapping[CharacterId, frozenset[EntryNumber]]


@dataclass
class Saved:
    battle: BattleId | None
    tale: Tale | None


def tale(hero, other, entry):
    return {
        "last": [3, hero],
        "lead": hero,
        "counters": {"allies": 3, "lead": 3},
        "picks": [{"hero": other, "target": 3}],
        "taken": [[hero, 3]],
        "seen": {str(other): [entry]},
    }


def test_references_are_found_at_any_depth_and_other_numbers_are_left():
    renumbered = NEW.fields(Saved, {"battle": 3, "tale": tale(3, 4, 9)})
    assert renumbered == {"battle": 300, "tale": tale(30, 40, 101)}


def test_both_sides_of_a_change_are_renumbered():
    changes = {"exists": [False, True], "tale": [None, tale(3, 4, 3)], "battle": [3, None]}
    assert NEW.changes(Saved, changes) == {
        "exists": [False, True],
        "tale": [None, tale(30, 40, 100)],
        "battle": [300, None],
    }


def test_a_stance_is_renumbered_with_its_fighter():
    changes = {"stance.3": [None, {"aim": 4, "vision": 4}], "round_entry": [0, 9]}
    assert NEW.changes(Battle, changes) == {
        "stance.30": [None, {"aim": 40, "vision": 4}],
        "round_entry": [0, 101],
    }


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ({"picks": [{"hero": 5}]}, "tale: picks: hero: there is no character 5"),
        ({"picks": {"hero": 3}}, "tale: picks: it is not written as the bot writes it"),
        ({"picks": [[3, 3]]}, "tale: picks: it is not written as the bot writes it"),
    ],
)
def test_a_reference_that_cannot_be_followed_is_refused_by_its_path(stored, cause):
    with pytest.raises(ValueError, match=cause):
        NEW.fields(Saved, {"tale": stored})
