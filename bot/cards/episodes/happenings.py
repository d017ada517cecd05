"""What a scene has done to the party: its effects, the offers taken, and its counters."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.changes import change_words
from bot.cards.core.move_lines import crowd_names
from bot.cards.core.words import (
    dotted,
    escape,
    few_names,
    indented,
    listed,
    name_of,
    signed,
)
from bot.cards.episodes.words import plain_words, prose
from bot.formats.gear_words import gains
from bot.play.core.entry_view import EntryView
from bot.play.episodes.state import SceneView
from bot.store.entry import EXISTS, Part
from bot.store.scene_words import SceneWords
from bot.store.sheets import Sheet
from rules import beats as b

# A deed has a line of its own, and an amount's dice are told by what they came to.
_UNTOLD = (b.DeedEarned, b.Thrown)


def effect_lines(view: SceneView, entry: EntryView) -> list[str]:
    """The effects of a scene as it opened. Heroes to whom the same has happened share a line."""
    parts = [part for part in entry.character_parts if not entry.sheet_of(part).character.is_foe]
    alike: defaultdict[str, list[Sheet]] = defaultdict(list)
    for part in parts:
        alike[_told_of(entry, part)].append(entry.sheet_of(part))
    lines = _deed_lines(entry)
    for words, heroes in alike.items():
        if not words:
            continue
        if len(heroes) == len(parts) > 1:
            lines.append(f"**Each hero:** {words}")
        else:
            lines.append(f"**{few_names(heroes)}:** {words}")
    return indented([*lines, *_ally_lines(view, entry)])


def _deed_lines(entry: EntryView) -> list[str]:
    """The deed and, unless every hero has it, whose it is."""
    deed = SceneWords.of(entry).deed
    if not deed:
        return []
    heroes = [
        entry.cast[who] for who in entry.character_ids if not entry.cast[who].character.is_foe
    ]
    doers = [hero for hero in heroes if "deeds" in entry.fields_of(hero.id)]
    whose = ""
    if 0 < len(doers) < len(heroes):
        whose = f" for {few_names(doers)}"
    return [f"**A deed{whose}:** {escape(deed)}."]


def _told_of(entry: EntryView, part: Part, untold: tuple[type[b.Beat], ...] = ()) -> str:
    """All that an entry did to one hero, as sentences on one line."""
    beats = [beat for beat in part.beats if not isinstance(beat, (*_UNTOLD, *untold))]
    changes = entry.fields_of(part.character_id or 0)
    told = beat_lines(beats)
    for field in ("weapons", "armour", "skills"):
        if field in changes:
            told.append(change_words(field, *changes[field]))
    if "items" in changes:
        told += _item_sentences(*changes["items"])
    return " ".join(map(_with_a_full_stop, told))


def _item_sentences(before: Any, after: Any) -> list[str]:
    """What left the pack, and then what came into it."""
    moved, held = gains("items", before, after), gains("items", None, after)
    lost, gained = [], []
    for name, count in moved.items():
        words = f"{abs(count):,} {escape(name)}"
        if held.get(name, count) != count:
            words += f" (now {held[name]:,})"
        if count > 0:
            gained.append(words)
        else:
            lost.append(words)
    sentences = []
    if lost:
        sentences.append(f"Parts with {listed(lost, most=10)}.")
    if gained:
        sentences.append(f"Gains {listed(gained, most=10)}.")
    return sentences


def _with_a_full_stop(line: str) -> str:
    if line.rstrip("*").endswith((".", "!")):
        return line
    return f"{line}."


def _ally_lines(view: SceneView, entry: EntryView) -> list[str]:
    """The allies whom an entry brought to the party, and those whom it sent away."""
    allies = [sheet for sheet in map(entry.sheet_of, entry.character_parts) if sheet.character.ally]
    joined = [ally for ally in allies if EXISTS in entry.fields_of(ally.id)]
    known = [ally for ally in allies if ally not in joined]
    left = [ally for ally in known if "retired" in entry.fields_of(ally.id)]
    # The fallen left in their battle, and have no goodbye to say.
    left = [ally for ally in left if not ally.character.down]
    lines = []
    if joined and not view.game.over:
        lines.append(f"**On your side:** {crowd_names(joined, 30)}.")
    if left:
        lines.append(f"**No longer with you:** {crowd_names(left, 30)}.")
    return lines


def offer_lines(view: SceneView, entry: EntryView) -> list[str]:
    """One offer that was taken: by whom, how its check fell, its text, and what it did."""
    words, own = SceneWords.of(entry), entry.character_parts[0]
    heading = [f"**{name_of(entry.sheet, 20)}**", escape(plain_words(words.title, view.cast, 80))]
    rolls = [beat for beat in own.beats if isinstance(beat, b.Tried)]
    if rolls:
        roll = rolls[-1].die
        verdict = "success" if roll.success else "failure"
        heading.append(f"{verdict}, **{roll.face}** against {roll.target}")
    if len(rolls) == 1:  # the heading has that die already
        told = _told_of(entry, own, untold=(b.Tried,))
    else:
        told = _told_of(entry, own)
    # An offer's text is shown only for the first hero who takes it.
    earlier = (each for each in view.happenings if each.number < entry.number)
    is_new = all(each.text != entry.text for each in earlier)
    text = ""
    if is_new:
        text = prose(words.body, view.cast)
    lines = [
        *text.split("\n"),
        " ".join(filter(None, [told, *_counter_changes(view, entry)])),
        *_deed_lines(entry),
        *_ally_lines(view, entry),
    ]
    for part in entry.character_parts[1:]:
        hero = entry.sheet_of(part)
        if not hero.character.is_foe:
            lines.append(f"**{name_of(hero, 20)}:** {_told_of(entry, part)}")
    return [dotted(*heading), *indented(lines)]


def _counters_around(entry: EntryView) -> tuple[Sequence[int], Sequence[int]]:
    """The counters before an entry and after it. Both are empty if it left the story alone."""
    for change in entry.changes:
        if change.subject == "episode" and "story" in change.fields:
            before, after = change.fields["story"]
            return before["counters"], after["counters"]
    return (), ()


def _counter_changes(view: SceneView, entry: EntryView) -> list[str]:
    counters = zip(view.episode.counters.values(), *_counters_around(entry), strict=False)
    return [
        f"{escape(counter.name)} {signed(after - before)}."
        for counter, before, after in counters
        if counter.name and after != before
    ]


def counter_lines(view: SceneView) -> list[str]:
    """The counters that have a name, each with how far it has moved in this scene."""
    now = view.now.story.counters
    before = _counters_around(view.opening)[0] or now
    pieces = []
    for place, counter in enumerate(view.episode.counters.values()):
        if not counter.name:
            continue
        piece = f"{escape(counter.name)} **{now[place]:,}**"
        if shift := now[place] - before[place]:
            piece += f" ({signed(shift)})"
        pieces.append(piece)
    if not pieces:
        return []
    return [dotted(*pieces)]
