"""What has happened in a round, in order."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from bot.cards.core.card import Card
from bot.cards.core.entries import body, narration_of, title
from bot.cards.core.move_lines import crowd_of, move_lines, side_effects
from bot.cards.core.presentation import presentation_of
from bot.cards.core.sizes import length, rows_on_a_phone
from bot.cards.core.words import counted, down_word, name_of
from bot.play.core.crowds import unnumbered
from bot.play.core.entry_view import EntryView
from bot.play.core.policy import origin_of, policy_of
from bot.play.rolls.actions import through_last_die
from bot.store.entry import Part
from bot.store.kinds import DamageDetails, EntryKind
from rules.beats import Doomed, Fell, Marked, Roused, Wounded, last_roll

_SAID: dict[EntryKind, str] = {
    "pass": "passes",
    "fight_out": "will fight it out",
    "fight_out_end": "stops fighting it out, and chooses from the next round",
}


class Block(NamedTuple):
    """The lines of one event."""

    lines: list[str]
    narration: list[str]
    is_a_heros_turn: bool = False


def story_blocks(story: list[EntryView], *, gm: bool) -> list[list[str]]:
    """A few lines for each event. Those that the list of fighters shows well enough get none."""
    blocks = (_block(view, story, gm=gm, name_limit=50) for view in story)
    return [[*each.lines, *each.narration] for each in blocks if each.lines]


def short_story(
    story: list[EntryView], name_limit: int, room: int, rows: float
) -> tuple[list[str], bool]:
    """The round in so many characters and rows of a phone, and whether that is all of it.

    To make it fit, narration is dropped first, and then the oldest events. A hero's turn is
    dropped only if the message itself has no room.
    """
    runs = _in_crowds(story)
    blocks = [_run_of_events(run, story, name_limit) for run in runs]
    blocks = [each for each in blocks if each.lines]
    told = len(blocks)

    def lines() -> list[str]:
        shown = [line for each in blocks for line in (*each.lines, *each.narration)]
        if len(blocks) < told:
            shown.insert(0, f"…and {told - len(blocks)} more: press **Whole round**.")
        return shown

    def fits() -> bool:
        return length(lines()) <= room and rows_on_a_phone(lines()) <= rows

    for place, each in enumerate(blocks):
        if not fits():
            blocks[place] = each._replace(narration=[])
    for each in blocks[:-1]:
        if not (each.is_a_heros_turn or fits()):
            blocks.remove(each)
    while blocks and length(lines()) > room:
        del blocks[0]
    return lines(), len(blocks) == told and len(runs) == len(story)


def event_lines(view: EntryView, story: list[EntryView], name_limit: int) -> list[str]:
    """One event of this story as the players see it, with no narration."""
    return _block(view, story, gm=False, name_limit=name_limit).lines


def _run_of_events(run: list[EntryView], story: list[EntryView], name_limit: int) -> Block:
    if len(run) > 1:
        return _crowds_attack(run, name_limit)
    return _block(run[0], story, gm=False, name_limit=name_limit)


def _in_crowds(story: list[EntryView]) -> list[list[EntryView]]:
    """The attacks of like foes on one target, in one foes' turn, go together."""
    runs: defaultdict[object, list[EntryView]] = defaultdict(list)
    for view in story:
        key: object = view.number
        if view.kind == "attack" and view.parent:
            key = view.parent, unnumbered(view.sheet.name), view.details.target
        runs[key].append(view)
    return list(runs.values())


def _crowds_attack(attacks: list[EntryView], name_limit: int) -> Block:
    """Such as "Spearman ×3 → Eteus: 2 hits, for 7"."""
    who = crowd_of([each.sheet for each in attacks], name_limit)
    target = attacks[0].cast[attacks[0].details.target or 0]
    beats = [beat for each in attacks for beat in each.beats]
    hits = sum(last_roll(each.beats).success for each in attacks)
    wounds = [beat.total for beat in beats if isinstance(beat, Wounded)]
    result = counted(hits, "hit") if hits else "no hit"
    if wounds:
        result += f", for **{sum(wounds)}**"
    result += "."
    narration = []
    if Fell() in beats:
        narration = narration_of(attacks[-1])
        state = down_word(target.character)
        result += f" **{state[0].upper()}{state[1:]}.**"
    lines = [f"**{who}** → {name_of(target, name_limit)}: {result}"]
    lines += (line for each in attacks for line in side_effects(each, gm=False))
    return Block(lines, narration)


def _block(view: EntryView, story: list[EntryView], *, gm: bool, name_limit: int) -> Block:
    """One event, with a note if it is a hero's turn that the bot played."""
    block = _told(view, story, gm=gm, name_limit=name_limit)
    if block.is_a_heros_turn and view.details.by_bot:
        block.lines[0] += " (Played by the bot.)"
    return block


def _told(view: EntryView, story: list[EntryView], *, gm: bool, name_limit: int) -> Block:
    """One event. A die that a later burn overturned is told without what it brought."""
    is_a_turn = policy_of(view).is_turn or view.kind == "burn"
    by_a_hero = is_a_turn and not view.sheet.character.is_foe
    if presentation_of(view).told_by != "move":
        return Block(_event(view, gm=gm, name_limit=name_limit), [], by_a_hero)
    burns = (each for each in story if each.kind == "burn" and each.number > view.number)
    if any(each.parent == origin_of(view) for each in burns):
        overturned = Part(view.sheet.id, tuple(through_last_die(view.beats)))
        told = move_lines(replace(view, parts=(overturned,)), gm=gm, name_limit=name_limit)
        return Block(told, [])
    return Block(move_lines(view, gm=gm, name_limit=name_limit), narration_of(view), by_a_hero)


def _event(view: EntryView, *, gm: bool, name_limit: int) -> list[str]:
    """The lines of an event that is no move, such as a pass or a fury. Most have none."""
    if view.kind in _SAID:
        return [f"**{name_of(view.sheet, name_limit)}** {_SAID[view.kind]}."]
    if view.kind == "round":
        return [f"**Round {view.details.round}**"]
    for side in ("ally", "enemy"):
        if Marked(side) in view.beats:
            return [f"**{name_of(view.sheet, name_limit)}** is now an {side}."]
    if raging := _raging(view, name_limit):
        return raging
    is_of_a_hit = isinstance(view.details, DamageDetails) and view.details.hit_round
    on_the_board = presentation_of(view).on_the_board
    if on_the_board == "whole" or is_of_a_hit:
        return [f"**{title(view, gm=gm)}**", *body(view, gm=gm)]
    if on_the_board == "title":
        return [f"{title(view, gm=gm)} (#{view.number})"]
    return []


def _raging(view: EntryView, name_limit: int) -> list[str]:
    """A line for each hero whose rage this entry roused."""
    lines: list[str] = []
    for part in view.parts:
        name = name_of(view.sheet_of(part), name_limit)
        doom = ""
        if Doomed() in part.beats:
            doom = " **Doomed.**"
        rousings = (beat for beat in part.beats if isinstance(beat, Roused))
        lines += (f"**{name}** is raging, at madness {each.madness}.{doom}" for each in rousings)
    return lines


def whole_round_card(story: list[EntryView]) -> Card:
    """A round with nothing left out. A GM sees every number."""
    blocks = story_blocks(story, gm=all(view.for_gm for view in story))
    lines = [line for block in blocks for line in (*block, "")]
    return Card("The whole round", lines or ["Nothing stands of that round."], private=True)
