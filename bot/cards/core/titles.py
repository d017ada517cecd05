"""Titles for the kinds of entry: the verdict first, then who, then what."""

from collections.abc import Callable, Sequence

from bot.cards.core.words import counted, dotted, escape, name_of, plain_name
from bot.formats.labels import label_of
from bot.formats.text import shorten
from bot.play.core.entry_view import EntryView
from bot.play.core.policy import policy_of
from bot.store.entry import EntryContent
from bot.store.kinds import CallDetails, MatchDetails
from bot.store.scene_words import SceneWords
from rules import beats as b
from rules.dice import Roll

# Takes the view, and whether a foe's numbers may be shown.
Title = Callable[[EntryView, bool], str]

_MADNESS = {"held": "Holds together", "lashed_out": "Lashes out", "amok": "Runs amok"}
_NIGHT = {"growth": "Growth", "rest": "Rest", "madness": "Madness rises", "amok": "Runs amok"}


def verdict(roll: Roll, *, redact: bool = False) -> str:
    """Such as "Success by 3". With `redact`, by how much is left out."""
    if roll.success:
        words, by = "Success", roll.margin
    else:
        words, by = "Failure", roll.overreach
    if by and not redact:
        words += f" by {by}"
    if roll.miracle:
        return f"Miracle! {words}"
    if roll.disaster:
        return f"Disaster! {words}"
    return words


def fates(beats: Sequence[b.Beat]) -> str:
    """How many of a crowd died, and how many were doomed."""
    dead, doomed = sum(isinstance(beat, b.Died) for beat in beats), beats.count(b.Doomed())
    told = []
    if dead:
        told.append(f"{dead} dead")
    if doomed:
        told.append(f"{doomed} doomed")
    return dotted(*told)


def plain(words: str) -> Title:
    return lambda view, _gm: dotted(words, fates(view.beats))


def named(words: str) -> Title:
    """These words, and then the character's name or, for a party, how many died or were doomed."""

    def title(view: EntryView, _gm: bool) -> str:
        if is_party(view):
            return dotted(words, fates(view.beats))
        return dotted(words, name_of(view.sheet))

    return title


def is_party(view: EntryView) -> bool:
    return len(view.parts) > 1 and policy_of(view).parts_stand_alone


def of_parent(done: str) -> Title:
    return lambda view, _gm: f"#{view.parent} {done}"


def action(how: str = "") -> Title:
    def title(view: EntryView, gm: bool) -> str:
        roll = b.last_roll(view.beats)
        score = label_of(roll.score)
        if view.is_attack and not view.details.call:
            score += " (attack)"
        elif how:
            score += f" ({how})"
        redact = view.sheet.character.is_foe and not gm
        return dotted(verdict(roll, redact=redact), name_of(view.sheet), score)

    return title


def attack(view: EntryView, _gm: bool) -> str:
    wounds = [beat.total for beat in view.beats if isinstance(beat, b.Wounded)]
    target = view.cast[view.details.target or 0]
    if wounds:
        result = f"Hit for {wounds[0]}"
    elif b.last_roll(view.beats).success:
        result = "Hit"
    else:
        result = "Miss"
    return dotted(result, f"{name_of(view.sheet)} → {name_of(target)}")


def new_round(view: EntryView, _gm: bool) -> str:
    return f"Round {view.details.round} begins"


def withdrawal(view: EntryView, _gm: bool) -> str:
    how = next(beat.how for beat in view.beats if isinstance(beat, b.Withdrew))
    if len(view.parts) == 1:
        return f"{name_of(view.sheet)} {how}"
    return f"{counted(len(view.parts), 'foe')} {how}"


def call(entry: EntryContent, _gm: bool = False) -> str:
    if entry.details.battle:  # before 2.0, the foes' rolls in a battle were a call
        who = "The foes check"
    elif entry.details.episode:
        who = "The scene calls for"
    else:
        who = "The GM calls for"
    return f"{who} {label_of(entry.details_as(CallDetails).score)}"


def madness(view: EntryView, _gm: bool) -> str:
    result = next(beat.result for beat in view.beats if isinstance(beat, b.MadnessChecked))
    return dotted(_MADNESS[result], name_of(view.sheet), "Madness check")


def night(view: EntryView, _gm: bool) -> str:
    if len(view.parts) > 1:
        return dotted("Nightfall", fates(view.beats))
    results = (_NIGHT[beat.result] for beat in view.beats if isinstance(beat, b.NightPassed))
    return dotted(next(results, "Dead"), name_of(view.sheet), "Nightfall")


def new_character(view: EntryView, _gm: bool) -> str:
    return dotted(f"New {view.sheet.character.kind}", name_of(view.sheet))


def mark(view: EntryView, _gm: bool) -> str:
    if is_party(view):
        return dotted(f"{len(view.parts)} dead", "Marked by the GM")
    if b.Marked("dead") in view.beats:
        return dotted("Dead", name_of(view.sheet), "Marked by the GM")
    return dotted("Marked by the GM", name_of(view.sheet))


def damage(view: EntryView, _gm: bool) -> str:
    total = next(beat.total for beat in view.beats if isinstance(beat, b.Wounded))
    return dotted(f"{total:,} damage", name_of(view.sheet))


def new_foes(view: EntryView, _gm: bool) -> str:
    foes = counted(len(view.parts), "foe")
    if view.sheet.character.ally:
        foes = counted(len(view.parts), "ally", "allies")
    if len(view.parts) == 1:
        return f"{foes} appears"
    return f"{foes} appear"


def join(view: EntryView, _gm: bool) -> str:
    if len(view.parts) > 1:
        return f"{len(view.parts)} join the battle"
    return dotted("Joins the battle", name_of(view.sheet))


def contest(view: EntryView, _gm: bool) -> str:
    for part in view.parts:
        if any(isinstance(beat, b.ContestWon) for beat in part.beats):
            return f"{name_of(view.sheet_of(part))} wins the contest"
    return "The contest is drawn"


def match(view: EntryView, _gm: bool) -> str:
    details = view.details_as(MatchDetails)
    rivals = " against ".join(name_of(view.cast[side]) for side in details.sides)
    return dotted(details.form.capitalize(), rivals)


def gift(view: EntryView, _gm: bool) -> str:
    return dotted("A gift", " → ".join(name_of(view.cast[who]) for who in view.character_ids))


def scene(view: EntryView, _gm: bool) -> str:
    return dotted("Scene", _authors_title(view), fates(view.beats))


def offer(view: EntryView, _gm: bool) -> str:
    return dotted("An offer is taken", _authors_title(view))


def _authors_title(view: EntryView) -> str:
    title = SceneWords.of(view).title.naming(lambda who: plain_name(view.cast[who]))
    return escape(shorten(title, 80))
