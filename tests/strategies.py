"""Hypothesis strategies that several suites share."""

import random

from hypothesis import strategies as st

from rules import Character, Edge, Score, Settings
from rules.character import BOUNDS


def characters(kind="hero", **fixed):
    """Any living sheet within bounds, leaning toward the small counters of real play."""
    numbers = {
        str(field): st.integers(max(low, 0), min(high, 6)) | st.integers(low, high)
        for field, (low, high) in BOUNDS[kind].items()
    }
    flags = dict.fromkeys(("jinxed", "berserker", "barbarian", "prelude_done"), st.booleans())
    named = {"name": st.just("Eteus"), "kind": st.just(kind)}
    return st.builds(Character, **{**named, **numbers, **flags, **fixed})


# What `st.text()` draws from by default, without the seconds that it takes to work that out.
letters = st.characters(exclude_categories=["Cs"])
scores = st.sampled_from(Score)
edges = st.sampled_from([None, *Edge])
rule_settings = st.builds(Settings) | st.just(Settings("pathos", "six"))


class SeededDice:
    """Repeatable dice that remember what they rolled."""

    def __init__(self, seed):
        self._source = random.Random(seed)
        self.rolled = []

    def roll(self, sides):
        self.rolled.append((sides, self._source.randint(1, sides)))
        return self.rolled[-1][1]


seeds = st.integers(0, 2**32)
