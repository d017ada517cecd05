"""Any entry as a card. The log tells entries in the same words."""

from itertools import groupby

from bot.cards.core.beat_lines import beat_lines
from bot.cards.core.card import Card, ReplyPart
from bot.cards.core.changes import changes_line, changes_to, pathos_line
from bot.cards.core.follow_up_lines import follow_up_lines, idle_edge, preface
from bot.cards.core.narration import narrate, narrate_fate
from bot.cards.core.titles import title, tone
from bot.cards.core.words import condition, dotted, indented, mention, name_of, quoted, status_line
from bot.cards.table.settings import setting_changes
from bot.play.core.entry_view import EntryView
from bot.store.entry import Entry, Part
from bot.store.shared_cards import SharedCard
from rules import beats as b

# These have no beats: what they changed is the whole story.
TOLD_BY_CHANGES = ("edit", "assign", "undo")
# An ability that is raised in play has a beat, and an aside gives the new Pathos.
_MAY_MOVE_PATHOS = ("swap", "end", "adjust", "edit", "undo")
_PREAMBLES = {
    "contest": "Each leader rolls against Pathos. The greater margin (how far under) wins the "
    "difference in saved advantages, shared out among that side.",
    "end": "Each survivor gains a deed (the 1st, 11th, 21st and so on add Pathos), and rolls "
    "Esoteric to ward off Death's Shadow. If that fails, the Shadow rolls to raise a mania.",
}


def entry_card(view: EntryView, *, private: bool = False) -> Card:
    entry, gm = view.entry, private and view.for_gm
    lines = body(view, gm=gm, full=True)
    in_vain = entry.kind == "heal" and view.sheet.character.at_deaths_door
    told = [] if view.redacted or in_vain else narrate(entry)
    if is_crowd(entry):
        held, told = "", [""] * len(told) + told
    else:
        held = status_line(view.sheet, gm=gm) if entry.character_ids else ""
    return Card(
        title(view, gm=gm),
        [*lines, *told],
        dotted(held, "secret" if view.hidden else "", f"#{entry.number}"),
        tone(view),
        private=private,
        outdates=() if private else outdated_by(entry),
    )


def discreet_reply(view: EntryView) -> list[ReplyPart]:
    """Anyone can read the options of a command that answers in public, and a foe's are secret."""
    in_private = [entry_card(view, private=True)] if view.sheet.character.is_foe else []
    return [*in_private, entry_card(view)]


def outdated_by(entry: Entry) -> list[SharedCard]:
    """The shared cards that may show what this entry has changed."""
    battles = {
        entry.battle,
        *(change.id for change in entry.changes if change.subject != "character"),
    }
    cards = [SharedCard("battle", battle_id) for battle_id in battles if battle_id]
    if call := entry.call or entry.asked.get("call"):
        cards.append(SharedCard("call", call))
    if entry.parent and not entry.call:
        cards.append(SharedCard("roll", entry.parent))
    return cards


def is_crowd(entry: Entry) -> bool:
    """Whether each character needs a heading, the title naming no one of them alone."""
    return entry.kind in ("end", "undo", "foe") or (len(entry.parts) > 1 and entry.kind != "damage")


def body(view: EntryView, *, gm: bool, full: bool = False) -> list[str]:
    """`roomy` is for the entry's own card. The log goes without holdings and explanations."""
    entry = view.entry
    lines = quoted(entry.text)
    if view.redacted:
        return lines
    if entry.kind == "roll":
        return [*lines, *_free_dice(entry)]
    if entry.kind == "settings":
        return setting_changes(entry.asked)
    if entry.kind == "erase":
        whose = "All of this server's" if entry.asked["server"] else "One player's"
        return [f"{whose} characters, words and ids are gone from the bot."]
    if entry.kind == "delete":
        return ["The sheet is gone, and its name is free. Its entries stay in the log."]
    if entry.kind == "overreach":
        # The card of the foes' rolls shows no number for each.
        shown = entry.asked.get("shown", entry.parent)
        where = "" if view.sheet.character.is_foe else f" in #{shown}"
        lines.append(f"The price of {name_of(view.sheet)}'s failure{where}:")
    if is_crowd(entry):
        return [*lines, *_crowd(view, gm=gm, full=full)]
    for place, part in enumerate(entry.parts):
        sheet, told = view.cast[part.character_id or 0], _part(view, part, gm=gm, full=full)
        if place:
            name, held = name_of(sheet), status_line(sheet, gm=gm) if full and told else ""
            told = [f"Dealt by {name}.", *told, *([f"{name} now: {held}"] if held else [])]
        lines += told
    return lines


def _crowd(view: EntryView, *, gm: bool, full: bool) -> list[str]:
    kind = view.entry.kind
    lines = [_PREAMBLES[kind]] if full and kind in _PREAMBLES else []
    unchanged_foes = []
    for part in view.entry.parts:
        sheet = view.cast[part.character_id or 0]
        told = _part(view, part, gm=gm, full=full)
        if not told:
            if sheet.character.is_foe and kind not in ("undo", "overreach", "contest"):
                unchanged_foes.append(name_of(sheet))
            elif full and "wounds" in changes_to(view, sheet.id):
                lines += ["", f"**{name_of(sheet)}** is {condition(sheet.character)}."]
        elif full:
            shown = gm or not (sheet.character.is_foe or sheet.character.dead)
            held = status_line(sheet, gm=gm) if shown else ""
            told += [*narrate_fate(view.entry, part), held and f"Now: {held}"]
            lines += ["", f"**{name_of(sheet)}**", *indented(told)]
        else:
            lines += [f"**{name_of(sheet)}:** {told[0]}", *told[1:]]
    if kind == "contest" and not any(isinstance(x, b.ContestWon) for x in view.entry.beats):
        lines += ["", "The margins are equal, so nobody gains."]
    for at in range(0, len(unchanged_foes), 10):
        names = ", ".join(unchanged_foes[at : at + 10])
        lines += ["", f"Foes retired: {names}." if kind == "end" else names]
    return lines[1:] if lines[:1] == [""] else lines


def _part(view: EntryView, part: Part, *, gm: bool, full: bool) -> list[str]:
    sheet = view.cast[part.character_id or 0]
    if view.entry.kind == "new":
        return [f"9d6 → {', '.join(str(die.face) for die in b.dice_in(part.beats))}"]
    if view.entry.kind in TOLD_BY_CHANGES:
        lines = [changes_line(view, sheet.id, gm=gm)]
    else:
        lines = [*preface(view), *beat_lines(part.beats, foe=sheet.character.is_foe, gm=gm)]
    lines += [idle_edge(view, part), *(follow_up_lines(view, part) if full else ())]
    if view.entry.kind in _MAY_MOVE_PATHOS:
        lines.append(pathos_line(view, sheet.id, fresh=full))
    return list(filter(None, lines))


def _free_dice(entry: Entry) -> list[str]:
    lines = [f"{mention(entry.user_id)} rolls `{entry.asked['dice']}`"]
    thrown = (beat for beat in entry.beats if isinstance(beat, b.Thrown))
    for _, group in groupby(thrown, key=lambda beat: beat.term):
        term = list(group)
        kept = ", ".join(f"**{beat.die.face}**" for beat in term if beat.kept)
        dropped = ", ".join(str(beat.die.face) for beat in term if not beat.kept)
        aside = f" (dropped {dropped})" if dropped else ""
        lines.append(f"{len(term)}d{term[0].die.sides} → {kept}{aside}")
    return lines
