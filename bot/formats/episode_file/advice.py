"""What would play, but hardly as its author meant. A stored file is never asked about these."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from bot.formats.episode_file.conditions import looks_like_a_condition
from bot.formats.episode_file.faults import Fault
from bot.formats.episode_file.names import Known, folded, quoted
from rules.episodes import conditions as asks
from rules.episodes.conditions import ALWAYS, Comparison, Condition
from rules.episodes.episode import HIGHEST_COUNT, Branch, Episode, Offer, Scene

_BRACES = re.compile(r"\{([^{}]{1,50})\}")
# Each guess is slow, so only so many words are looked at for slips.
_MOST_GUESSES = 300
_VERY_LIKE = 80


def twins_in(key: str, scene: Scene, *, plain: bool = True) -> Iterator[Fault]:
    """Choices, or offers, that a player could not tell apart: the plain ones, or the others."""
    parts: dict[str, Sequence[Branch | Offer]] = {"choices": scene.choices, "offers": scene.offers}
    for name, part in parts.items():
        seen: dict[object, int] = {}
        for number, each in enumerate(part):
            if (each.conditions is ALWAYS) != plain:
                continue
            looks = (each.label.casefold(), each.conditions, frozenset(each.cost.items()))
            first = seen.setdefault(looks, number)
            if first != number:
                complaint = f"has the same label as number {first + 1}: reword one of them"
                yield Fault(("scenes", key, name, number), complaint)


def warnings_about(episode: Episode) -> Iterator[Fault]:
    """What an author should look at, though the file is taken."""
    for key, scene in episode.scenes.items():
        yield from _scene_warnings(key, scene)
    yield from _flag_warnings(episode)
    yield from _absent_allies(episode)
    yield from _slips_in_braces(episode)
    yield from _slips_in_items(episode)


def _scene_warnings(key: str, scene: Scene) -> Iterator[Fault]:
    if scene.choices and not _one_is_always_open(scene.choices):
        yield Fault(
            ("scenes", key),
            "every choice has a condition or a cost, so all may be closed at once, and would then "
            "all show, for free: add one that has neither",
        )
    yield from twins_in(key, scene, plain=False)
    for number, line in enumerate(scene.fork[:-1]):
        if line.draw is None and line.conditions == ALWAYS and line.chance in (None, 6):
            complaint = "always applies, so the lines after it are never used"
            yield Fault(("scenes", key, "fork", number), complaint)
            break


def _one_is_always_open(choices: Sequence[Branch]) -> bool:
    """It knows a plain choice, an `if` with its `unless`, and comparisons that leave no gap."""
    free = [choice.conditions for choice in choices if not choice.cost]
    if ALWAYS in free:
        return True
    needed = {each.only_if[0] for each in free if len(each.only_if) == 1 and not each.unless}
    barred = {each.unless[0] for each in free if len(each.unless) == 1 and not each.only_if}
    if needed & barred:
        return True
    comparisons: dict[tuple[str, int], list[Comparison]] = defaultdict(list)
    for condition in needed:
        match condition:
            case asks.CounterIs(name, comparison) | asks.NumberIs(name, comparison):
                comparisons[name, 0].append(comparison)
            case asks.HeroesAre(comparison):
                comparisons["heroes", 1].append(comparison)
            case asks.VisitsAre(comparison):
                comparisons["visits", 1].append(comparison)
    return any(_leave_no_gap(some, least) for (_, least), some in comparisons.items())


def _leave_no_gap(comparisons: list[Comparison], least: int) -> bool:
    edges = {each.number + step for each in comparisons for step in (-1, 0, 1)}
    values = [value for value in {least, *edges} if least <= value <= HIGHEST_COUNT]
    return all(any(each.holds(value) for each in comparisons) for value in values)


def _flag_warnings(episode: Episode) -> Iterator[Fault]:
    first_spellings: dict[str, str] = {}
    for key, scene in episode.scenes.items():
        for flag in (flag for effects in scene.all_effects for flag in effects.flags):
            is_new = folded(flag) not in first_spellings
            first = first_spellings.setdefault(folded(flag), flag)
            if first != flag:
                complaint = f"{quoted(flag)} and {quoted(first)} are two flags: spell them alike"
                yield Fault(("scenes", key), complaint)
            elif is_new and looks_like_a_condition(flag):
                complaint = (
                    f"the flag {quoted(flag)} looks like a condition, but those words will always "
                    "mean the flag: rename it, if you want to ask about a hero"
                )
                yield Fault(("scenes", key), complaint)


def _absent_allies(episode: Episode) -> Iterator[Fault]:
    effects = (each for scene in episode.scenes.values() for each in scene.all_effects)
    allies = {ally for each in effects for ally in each.allies}
    for key, scene in episode.scenes.items():
        asked = (each.ally for each in _conditions_in(scene) if isinstance(each, asks.With))
        for ally in dict.fromkeys(asked):
            if ally not in allies:
                complaint = f"it asks for {quoted(ally)}, whom no effect ever makes an ally"
                yield Fault(("scenes", key), complaint)


def _slips_in_braces(episode: Episode) -> Iterator[Fault]:
    known = Known("counter", ["hero", *episode.counters])
    plain: dict[str, str] = {}
    for key, scene in episode.scenes.items():
        for word in _BRACES.findall("{}".join(_texts_in(scene))):
            if word not in known.names:
                plain.setdefault(word, key)
    for word, key in islice(plain.items(), _MOST_GUESSES):
        if near := known.nearest(word, 70):
            typed, meant = quoted(f"{{{word}}}"), quoted(f"{{{near}}}")
            yield Fault(("scenes", key), f"{typed} will show as it is (did you mean {meant}?)")


def _slips_in_items(episode: Episode) -> Iterator[Fault]:
    """Heroes bring things of their own, so only a name that is very like a given one is a slip."""
    given: list[str] = []
    asked: dict[str, str] = {}
    for key, scene in episode.scenes.items():
        for effects in scene.all_effects:
            given += effects.items
            given += [gear.name for gear in (effects.weapon, effects.armour) if gear]
        names = [each.name for each in _conditions_in(scene) if isinstance(each, asks.Has)]
        names += [name for choice in scene.choices for name in choice.cost]
        names += [name for offer in scene.offers for name in offer.cost]
        for name in names:
            asked.setdefault(name, key)
    known = Known("item", given)
    for name, key in islice(asked.items(), _MOST_GUESSES):
        if known.find(name) is None and (near := known.nearest(name, _VERY_LIKE)):
            complaint = f"no effect gives {quoted(name)} (did you mean {quoted(near)}?)"
            yield Fault(("scenes", key), complaint)


def _conditions_in(scene: Scene) -> Iterator[Condition]:
    for conditions in scene.all_conditions:
        for each in (*conditions.only_if, *conditions.unless):
            yield each.condition if isinstance(each, asks.OfTheLead) else each


def _texts_in(scene: Scene) -> Iterator[str]:
    yield from (scene.title, scene.text, scene.again)
    yield from (paragraph.text for paragraph in scene.also)
    yield from (choice.label for choice in scene.choices)
    for offer in scene.offers:
        yield from (offer.label, offer.success.text, offer.failure.text)
