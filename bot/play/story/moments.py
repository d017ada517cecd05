"""What matters in one hero's part of one entry."""

from collections.abc import Iterator

from bot.play.story import events as e
from bot.store.entry import EXISTS, Entry, Part
from bot.store.kinds import SceneDetails
from bot.store.scene_words import SceneWords
from bot.store.sheets import Sheet
from rules import beats as b
from rules.character import DOOM


def moments_of(source: e.Source, entry: Entry, part: Part, hero: Sheet) -> Iterator[e.Event]:
    """The events in one character's part of an entry."""
    if EXISTS in entry.fields_of(hero.id):
        # A hero who was made and thrown away is no part of the story.
        if not hero.deleted:
            yield e.Arrival(source, [hero])
        return
    yield from _of_the_dice(source, entry, part, hero)
    yield from _of_madness(source, entry, part, hero)
    yield from _of_standing(source, entry, part, hero)


def _of_the_dice(source: e.Source, entry: Entry, part: Part, hero: Sheet) -> Iterator[e.Event]:
    if entry.kind == "check" and entry.text:
        roll = b.last_roll(part.beats)
        if roll.miracle or roll.disaster:
            yield e.Omen(source, hero, roll, entry.text)
    for beat in part.beats:
        match beat:
            case b.HubrisTested(test):
                surge = sum(map(_blessings_of_a_surge, part.beats))
                yield e.Hubris(source, hero, test.margin + surge, test.overreach, _action(entry))
            case b.AbilityRaised(ability, to):
                yield e.Growth(source, hero, ability, to)
            case b.AbilityLowered(ability, to):
                yield e.Decline(source, hero, ability, to)


def _action(entry: Entry) -> str:
    """What a roll was for, in words. An offer's label is the first line of its text."""
    if isinstance(entry.details, SceneDetails):
        return SceneWords.of(entry).title.text
    return entry.text


def _blessings_of_a_surge(beat: b.Beat) -> int:
    if isinstance(beat, b.RoutSurged):
        return beat.die.margin
    if not isinstance(beat, b.RoutAwoke):
        return 0
    return beat.amount


def _of_madness(source: e.Source, entry: Entry, part: Part, hero: Sheet) -> Iterator[e.Event]:
    before, after = entry.fields_of(hero.id).get("madness", (0, 0))
    checks = [x.result for x in part.beats if isinstance(x, b.MadnessChecked | b.NightPassed)]
    roused = [beat for beat in part.beats if isinstance(beat, b.Roused)]
    if roused:
        yield e.Madness(source, hero, roused[0].by, roused[0].madness)
    elif after < before:
        yield e.Madness(source, hero, "eased", after)
    elif before < after < DOOM and "lashed_out" in checks:
        yield e.Madness(source, hero, "lashed_out", after)
    elif before < after < DOOM:
        yield e.Madness(source, hero, "rose", after)
    if before < after == DOOM:
        yield e.Doom(source, hero, amok="amok" in checks)


def _of_standing(source: e.Source, entry: Entry, part: Part, hero: Sheet) -> Iterator[e.Event]:
    changes = entry.fields_of(hero.id)
    if changes.get("dead") == [True, False]:
        yield e.StatusChanged(source, hero, "revived")
    elif "retired" in changes and changes["retired"][1]:
        yield e.StatusChanged(source, hero, "retired")
    elif "retired" in changes:
        yield e.StatusChanged(source, hero, "returned")
    elif b.Marked("cured") in part.beats:
        yield e.StatusChanged(source, hero, "cured")
