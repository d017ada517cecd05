"""An entry's title: the verdict first, then who, then what."""

from collections.abc import Sequence

from bot.cards.core.card import Tone
from bot.cards.core.changes import changes_to
from bot.cards.core.words import counted, dotted, escape, figure, name_of
from bot.formats.labels import label_of
from bot.play.core.entry_view import EntryView
from bot.store.entry import Entry, Part
from rules import beats as b
from rules.character import DOOM
from rules.reading import Roll

_MADNESS = {"held": "Holds together", "lashed_out": "Lashes out", "amok": "Runs amok"}
_NIGHT = {"growth": "Growth", "rest": "Rest", "madness": "Madness rises", "amok": "Runs amok"}
_PLAIN = {
    "rite": "Rite",
    "fury": "Fury",
    "night": "Nightfall",
    "grow": "Growth spent",
    "new": "New hero",
    "pregen": "New hero",
    "paste": "New hero",
    "import": "New hero",
    "swap": "Swap",
    "edit": "Sheet edited",
    "prelude": "Prelude",
    "delete": "Deleted",
    "heal": "Healed",
    "adjust": "Adjusted by the GM",
    "mark": "Marked by the GM",
    "assign": "Handed over",
    "overreach": "Overreach",
    "join": "Joins the battle",
    "leave": "Leaves the battle",
    "vision": "Vision",
    "invoke": "Invocation",
    "battle": "A battle begins",
    "end": "The battle ends",
    "settings": "Settings changed",
    "erase": "Data erased",
}
_OMENS = (b.HubrisTested, b.Roused, b.MadnessChecked, b.NightPassed, b.Invoked, b.Envisioned)


def verdict(roll: Roll, *, redact: bool = False) -> str:
    word, by = ("Success", roll.margin) if roll.success else ("Failure", roll.overreach)
    omen = "Miracle! " if roll.miracle else "Disaster! " if roll.disaster else ""
    return omen + word + (f" by {by}" if by and not redact else "")


def call_title(call: Entry) -> str:
    """Only Roll for foes makes a call that belongs to a battle."""
    who = "The foes check" if call.battle else "The GM calls for"
    return f"{who} {label_of(call.asked['score'])}"


def fates(beats: Sequence[b.Beat]) -> str:
    """How many of a crowd died, and how many were doomed."""
    dead, doomed = sum(isinstance(beat, b.Died) for beat in beats), beats.count(b.Doomed())
    return dotted(f"{dead} dead" if dead else "", f"{doomed} doomed" if doomed else "")


def title(view: EntryView, *, gm: bool) -> str:
    entry = view.entry
    if entry.kind in ("undo", "reveal"):
        return f"#{entry.parent} {'undone' if entry.kind == 'undo' else 'revealed'}"
    if view.redacted:
        return "A secret roll"
    if entry.kind == "roll":
        outcome = {None: "", True: "Success", False: "Failure"}[entry.asked["success"]]
        return dotted(outcome, f"Total {figure(entry.asked['total'])}")
    if entry.kind == "call":
        return call_title(entry)
    if entry.kind == "foe":
        return (
            f"{counted(len(entry.parts), 'foe')} {'appears' if len(entry.parts) == 1 else 'appear'}"
        )
    if entry.kind == "join" and len(entry.parts) > 1:
        return f"{len(entry.parts)} foes join the battle"
    crowd = entry.kind == "end" or (entry.kind == "night" and len(entry.parts) > 1)
    if crowd or not entry.character_ids:
        return dotted(_PLAIN.get(entry.kind, escape(entry.kind)), fates(entry.beats))
    doomed = [part.character_id for part in entry.parts if _dooms(view, part)]
    own = _of_a_character(view, gm=gm)
    if doomed == [view.sheet.id] and entry.kind != "contest":
        return dotted("Doomed", own)
    return dotted(own, *(f"{name_of(view.cast[who], 30)} is doomed" for who in doomed if who))


def _dooms(view: EntryView, part: Part) -> bool:
    if view.entry.kind == "edit":
        return DOOM in changes_to(view, part.character_id or 0).get("madness", ())[1:]
    return b.Doomed() in part.beats


def _of_a_character(view: EntryView, *, gm: bool) -> str:
    entry, name = view.entry, name_of(view.sheet)
    if tries := [beat.die for beat in entry.beats if isinstance(beat, b.Tried)]:
        how = {"pray": " (prayer)", "burn": " (burn)"}.get(entry.kind, "")
        how = " (attack)" if entry.is_attack else how
        redact = view.sheet.character.is_foe and not gm
        return dotted(verdict(tries[-1], redact=redact), name, label_of(tries[-1].score) + how)
    if entry.kind == "contest":
        for part in entry.parts:
            if part.character_id and any(isinstance(beat, b.ContestWon) for beat in part.beats):
                return f"{name_of(view.cast[part.character_id])} wins the contest"
        return "The contest is drawn"
    if entry.kind in ("paste", "import") and view.sheet.character.is_foe:
        return dotted("New foe", name)
    return _by_what_befell(entry, name)


def _by_what_befell(entry: Entry, name: str) -> str:
    for beat in entry.beats:
        match beat:
            case b.MadnessChecked(_, result) if entry.kind == "madness":
                return dotted(_MADNESS[result], name, "Madness check")
            case b.NightPassed(_, result):
                return dotted(_NIGHT[result], name, "Nightfall")
            case b.Died():
                return dotted("Dead", name, "Nightfall")
            case b.Marked("dead"):
                return dotted("Dead", name, _PLAIN["mark"])
            case b.Wounded(total=total):
                return dotted(f"{total:,} damage", name)
    return dotted(_PLAIN.get(entry.kind, escape(entry.kind)), name)


def tone(view: EntryView) -> Tone:
    beats = view.entry.beats
    tries = [beat.die.success for beat in beats if isinstance(beat, b.Tried)]
    success = tries[-1] if tries else view.entry.asked.get("success")
    if success is False or any(isinstance(x, b.Died | b.Wounded | b.Overreached) for x in beats):
        return Tone.BAD
    if any(isinstance(beat, _OMENS) for beat in beats):
        return Tone.OMEN
    return Tone.GOOD if success else Tone.PLAIN
