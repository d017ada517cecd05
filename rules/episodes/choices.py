"""A scene's choices: which are open, what they cost, and which wins the vote."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from rules.episodes.episode import Price
from rules.episodes.loot import can_pay
from rules.episodes.story import HeroId, Situation
from rules.episodes.words import Words, filled_in


class OpenChoice(NamedTuple):
    place: int
    label: Words
    price: Price
    is_affordable: bool
    # Whoever met its `if`, and so will be the lead.
    hero: HeroId | None


class Verdict(NamedTuple):
    choice: int
    # If the vote was tied, the hero whose Pathos settled it.
    settled_by: HeroId | None = None


def open_choices(now: Situation) -> list[OpenChoice]:
    """The choices that show. If none could be taken, all show, and are free."""
    choices = _choices_that_hold(now)
    if any(choice.is_affordable for choice in choices):
        return choices
    return [
        OpenChoice(place, filled_in(now, branch.label), {}, is_affordable=True, hero=None)
        for place, branch in enumerate(now.scene.choices)
    ]


def has_no_open_choice(now: Situation) -> bool:
    """Whether this party has found every choice closed or too dear, which is the file's fault."""
    can_be_taken = (choice.is_affordable for choice in _choices_that_hold(now))
    return bool(now.scene.choices) and not any(can_be_taken)


def _choices_that_hold(now: Situation) -> list[OpenChoice]:
    payers = [now.heroes[who] for who in now.here_or_else(now.living)]
    choices = []
    for place, branch in enumerate(now.scene.choices):
        if branch.conditions.hold(now):
            hero = branch.conditions.hero_who_meets(now)
            label = filled_in(now, branch.label, hero)
            is_affordable = can_pay(payers, branch.cost)
            choices.append(OpenChoice(place, label, branch.cost, is_affordable, hero))
    return choices


def verdict_of(now: Situation, votes: Mapping[HeroId, int], awaited: int = 0) -> Verdict | None:
    """The choice of more than half or, once none is awaited, of most. Pathos settles a tie."""
    if not votes:
        return None
    counts = Counter(votes.values())
    most = max(counts.values())
    has_a_majority = 2 * most > len(votes) + awaited
    if awaited and (now.scene.waits_for_all or not has_a_majority):
        return None
    leading = [choice for choice, count in counts.items() if count == most]
    if len(leading) == 1:
        return Verdict(leading[0])
    hero = now.greatest_in_pathos([who for who, choice in votes.items() if choice in leading])
    return Verdict(votes[hero], settled_by=hero)
