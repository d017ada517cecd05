"""The rounds that were fought out within one press, in a line or two each."""

from collections import defaultdict

from bot.cards.battle.story import event_lines
from bot.cards.core.move_lines import crowd_of, side_effects
from bot.cards.core.sizes import length
from bot.cards.core.words import down_word, name_of
from bot.play.core.crowds import unnumbered
from bot.play.core.entry_view import EntryView
from rules.beats import Fell, Wounded, last_roll


def rounds_in_brief(
    rounds: list[list[EntryView]], first_number: int, name_limit: int, room: int
) -> list[str]:
    """Such as "`2` Eteus hits Wolf for 5." The oldest go, if all do not fit."""
    told = [_round(story, at, name_limit) for at, story in enumerate(rounds, first_number)]
    lines = [line for each in told for line in each]
    while told and length(lines) > room:
        del told[0]
        left_out = f"…and {len(rounds) - len(told)} more: press **Whole round**."
        lines = [left_out, *(line for each in told for line in each)]
    return lines


def _round(story: list[EntryView], number: int, name_limit: int) -> list[str]:
    """One line for a round's hits, and under it whatever else happened. Misses are left out."""
    hits: defaultdict[object, list[EntryView]] = defaultdict(list)
    others = []
    for entry in story:
        if entry.kind == "attack":
            others += side_effects(entry, gm=False)
            if last_roll(entry.beats).success:
                hits[_attacker_or_crowd(entry)].append(entry)
        elif entry.kind != "fight_out":
            others += event_lines(entry, story, name_limit)
    told = " ".join(_blows(each, name_limit) for each in hits.values())
    return [f"`{number}` {told or 'No attack lands.'}", *others]


def _attacker_or_crowd(attack: EntryView) -> object:
    """Like foes who go for one target are told together."""
    attacker = attack.sheet
    if attacker.character.is_foe:
        return unnumbered(attacker.name), attack.details.target
    return attacker.id


def _blows(attacks: list[EntryView], name_limit: int) -> str:
    """What came of one hero's hit, or of one crowd's hits, on one target."""
    who = crowd_of([each.sheet for each in attacks], name_limit)
    target = attacks[0].cast[attacks[0].details.target or 0]
    beats = [beat for each in attacks for beat in each.beats]
    wounds = [beat.total for beat in beats if isinstance(beat, Wounded)]
    hit = "hit" if len(attacks) > 1 else "hits"
    words = f"{who} {hit} {name_of(target, name_limit)} for **{sum(wounds)}**"
    if Fell() in beats:
        words += f": **{down_word(target.character)}**"
    return f"{words}."
