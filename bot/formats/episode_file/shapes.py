"""Which keys go together. The story engine relies on all of it."""

from collections.abc import Iterator

from bot.formats.episode_file.conditions import can_name_a_counter
from bot.formats.episode_file.document import Table, scenes_of, table, tables
from bot.formats.episode_file.faults import Fault
from bot.formats.episode_file.names import Names, folded, quoted
from rules.episodes.words import HERO

WAYS_ON = ("next", "fork", "choices", "check", "match", "battle", "end")
MOST_NAMED_COUNTERS = 25

_WAYS = "next, fork, choices, check, match, battle or end"


def shape_faults(document: Table, names: Names) -> Iterator[Fault]:
    """The faults of each counter and each scene, taken alone."""
    yield from _counter_faults(table(document.get("counters")), names)
    if_all_die = scene_if_all_die(document, names)
    for key, scene in scenes_of(document).items():
        for fault in _scene_faults(scene, is_for_the_dead=key == if_all_die):
            yield Fault(("scenes", key, *fault.place), fault.complaint)


def scene_if_all_die(document: Table, names: Names) -> str | None:
    """The key that `if_all_die` names, or may have been meant to."""
    typed = document.get("if_all_die")
    if not isinstance(typed, str):
        return None
    return names.scenes.meant_by(typed)


def _counter_faults(counters: Table, names: Names) -> Iterator[Fault]:
    for key in counters:
        first = names.counters.find(folded(key))
        if not can_name_a_counter(key):
            yield Fault(
                ("counters", key),
                "conditions and texts would misread that name: give it a short one with no signs "
                "or braces, and not hero, heroes, deaths, visits, or a number of a hero's sheet",
            )
        elif first is not None and first != key:
            yield Fault(("counters", key), f"it would be taken for {quoted(first)}: rename one")
    named = sum("name" in table(counter) for counter in counters.values())
    if named > MOST_NAMED_COUNTERS:
        complaint = f"{named} have a name, and a card can show {MOST_NAMED_COUNTERS}"
        yield Fault(("counters",), complaint)


def _scene_faults(scene: Table, *, is_for_the_dead: bool) -> Iterator[Fault]:
    ways = [way for way in WAYS_ON if way in scene]
    if is_for_the_dead and ways not in ([], ["end"]):
        yield Fault((), "as the scene of if_all_die, it must have an end, or no way on at all")
    elif not is_for_the_dead and len(ways) != 1:
        yield Fault((), f"it needs exactly one of {_WAYS}, and has {' and '.join(ways) or 'none'}")
    yield from _text_faults(scene)
    yield from _fork_faults(tables(scene.get("fork")))
    yield from _offer_faults(scene)
    for key in ("if", "unless"):
        if key in scene and "deck" not in scene:
            yield Fault((key,), "is only for a scene in a deck: put it on the choice or the fork")
    battle = scene.get("battle")
    if isinstance(battle, dict) and not (battle.get("enemies") or battle.get("per_hero")):
        yield Fault((), "its battle needs enemies or per_hero")
    for number, choice in enumerate(tables(scene.get("choices"))):
        yield from _price_faults(choice, "choices", number)


def _text_faults(scene: Table) -> Iterator[Fault]:
    if "text" in scene:
        if "title" not in scene:
            yield Fault(("title",), "is missing")
        return
    if "next" not in scene and "fork" not in scene:
        yield Fault(("text",), "is missing, and only a scene with next or fork may have none")
        return
    needs_a_card: list[str] = [key for key in ("again", "also", "offers") if key in scene]
    if table(scene.get("effects")).get("rite") is True:
        needs_a_card.append("the rite")
    if needs_a_card:
        what = " and ".join(needs_a_card)
        yield Fault(("text",), f"is missing, so no card would show {what}")


def _fork_faults(lines: list[Table]) -> Iterator[Fault]:
    for number, line in enumerate(lines):
        if ("to" in line) == ("draw" in line):
            yield Fault(("fork", number), "needs either a scene to go to, or a deck to draw from")
    if lines and lines[-1].keys() - {"to"}:
        yield Fault(
            ("fork",), 'needs a last line that always applies, with nothing but { to = "…" }'
        )


def _offer_faults(scene: Table) -> Iterator[Fault]:
    if "offers" not in scene:
        if "picks" in scene:
            yield Fault(("picks",), "is only for a scene with offers")
        return
    for way in ("check", "match", "battle"):
        if way in scene:
            yield Fault(("offers",), f"cannot go with {way}: put them in a scene before it")
    for number, offer in enumerate(tables(scene["offers"])):
        place = ("offers", number)
        label = offer.get("label")
        if isinstance(label, str) and HERO in label:
            yield Fault((*place, "label"), f"cannot have {HERO}, since all heroes share one menu")
        if "failure" in offer and "check" not in offer:
            yield Fault((*place, "failure"), "is only for an offer with a check")
        results = (offer, table(offer.get("failure")))
        if any(table(result.get("effects")).get("rite") for result in results):
            yield Fault(place, "cannot have the rite: put it in the scene's own effects")
        yield from _price_faults(offer, *place)


def _price_faults(bought: Table, *place: str | int) -> Iterator[Fault]:
    cost = table(bought.get("cost"))
    if len(cost) > 1 and len(set(map(folded, cost))) < len(cost):
        yield Fault((*place, "cost"), "names one thing twice")
